/**
 * PyTorch's caching allocator for CUDA memory.
 *
 * <p>Read it in this order:
 *
 * <ol>
 *   <li>{@link CacheRules}: its constants, and why they have their values.
 *   <li>{@link CachingAllocator}: the algorithm.
 *   <li>{@link CachingEvent} and {@link CachingState}: its decisions, and what each does to the segments.
 *   <li>{@link CacheReplay}: following a real program's recording, and checking the rules against it.
 * </ol>
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.caching;

import org.jspecify.annotations.NullMarked;
