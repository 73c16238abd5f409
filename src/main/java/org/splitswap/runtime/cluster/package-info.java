/**
 * The clustering kernels, their Java twins and their arguments.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.cluster;

import org.jspecify.annotations.NullMarked;
