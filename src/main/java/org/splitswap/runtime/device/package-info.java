/**
 * What a device must offer: queues, buffers, wait lists and completions.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.device;

import org.jspecify.annotations.NullMarked;
