/**
 * The buddy allocator. It hands out offsets and never touches the bytes.
 *
 * <p>Read it in this order:
 *
 * <ol>
 *   <li>{@link org.splitswap.runtime.memory.Extent}, one package up: a block's buddy, parent and halves, by arithmetic.
 *   <li>{@link Roots}: rounding a request up to an order, and the roots that a pool starts as.
 *   <li>{@link BuddyPool}: the algorithm. Its first half is allocating and freeing.
 *   <li>{@link BuddyEvent} and {@link BuddyState}: its decisions, and what each does to the pool.
 *   <li>{@link Node} and {@link Subtree}: the tree that finds the best fit without a search.
 *   <li>{@link FreeLists}: which block of an order comes first.
 *   <li>{@link Survey} and {@link BuddyMoves}: moving blocks, which a textbook's buddy allocator does not do.
 * </ol>
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.buddy;

import org.jspecify.annotations.NullMarked;
