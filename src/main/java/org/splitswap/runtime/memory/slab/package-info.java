/**
 * The slab allocator, on a buddy pool of pages. Read {@link SlabClasses} for the sizes, {@link SlabPool} for the algorithm,
 * and then {@link SlabEvent} and {@link SlabState} for what each decision does to a {@link Slab} and its {@link SlabCache}.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.slab;

import org.jspecify.annotations.NullMarked;
