/**
 * What the words of all allocators share.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.narrate.pool;

import org.jspecify.annotations.NullMarked;
