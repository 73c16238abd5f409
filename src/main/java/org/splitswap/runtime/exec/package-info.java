/**
 * The one executor, which runs tasks on device queues and host workers, and the device memory that they use.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.exec;

import org.jspecify.annotations.NullMarked;
