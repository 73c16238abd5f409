/**
 * A launch on a real device: running it, timing it, and comparing its buffers with the interpreter's.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.simt.device;

import org.jspecify.annotations.NullMarked;
