/**
 * First, next, best and worst fit. {@link FitPool} is the algorithm, and {@link HoleList} its free list. {@link HoleTree}
 * gives the answers that a walk of that list would, without the walk.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.fit;

import org.jspecify.annotations.NullMarked;
