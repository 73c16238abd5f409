/**
 * First, next, best and worst fit. {@link FitPool} is the algorithm, and {@link HoleList} its free list. The classes
 * behind that give the answers that a walk of the list would, without the walk.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.memory.fit;

import org.jspecify.annotations.NullMarked;
