/**
 * The real device. Only this package sees JOCL.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.device.opencl;

import org.jspecify.annotations.NullMarked;
