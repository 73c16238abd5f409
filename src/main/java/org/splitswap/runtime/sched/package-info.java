/**
 * The scheduler for task graphs: which ready task goes next, on which lane, in which memory.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.sched;

import org.jspecify.annotations.NullMarked;
