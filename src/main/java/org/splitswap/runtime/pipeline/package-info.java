/**
 * The frame ring: upload, compute, readback and render over a ring of buffer sets.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
