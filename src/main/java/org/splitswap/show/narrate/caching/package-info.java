/**
 * What PyTorch's caching allocator does, in words.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.narrate.caching;

import org.jspecify.annotations.NullMarked;
