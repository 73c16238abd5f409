/**
 * What the pictures of all allocators share.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.pool;

import org.jspecify.annotations.NullMarked;
