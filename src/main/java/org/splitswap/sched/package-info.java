/**
 * The one executor, which runs tasks on device queues and host workers.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.sched;

import org.jspecify.annotations.NullMarked;
