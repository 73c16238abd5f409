/**
 * The subset of C in which host loops and kernels are written. A text goes through the stages in the packages
 * {@code token}, {@code parse} with {@code check}, and {@code vm}; this package is all that a host loop's runner needs.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.lang;

import org.jspecify.annotations.NullMarked;
