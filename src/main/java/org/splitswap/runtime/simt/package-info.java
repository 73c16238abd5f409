/**
 * Runs a launch of a kernel in the interpreter, with the checkers and counts as its observers. Start with {@link
 * org.splitswap.runtime.simt.LaunchRunner}.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.simt;

import org.jspecify.annotations.NullMarked;
