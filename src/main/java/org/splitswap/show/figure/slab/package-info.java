/**
 * The slab allocator's caches, on its buddy pages.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.slab;

import org.jspecify.annotations.NullMarked;
