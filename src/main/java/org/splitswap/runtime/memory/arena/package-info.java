/**
 * The arena, or bump allocator. {@link ArenaPool} is the algorithm.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.arena;

import org.jspecify.annotations.NullMarked;
