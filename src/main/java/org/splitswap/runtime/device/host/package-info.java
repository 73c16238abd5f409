/**
 * A device with workers and heap memory alone, for task graphs in plain Java.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.device.host;

import org.jspecify.annotations.NullMarked;
