/**
 * What all allocators share. {@link Allocator} is the contract, {@link PoolView} a pool at one instant, and
 * {@link PoolEvent} what leads from one view to the next.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory;

import org.jspecify.annotations.NullMarked;
