/**
 * What a debugger sees of a warp, as plain values: its statement, its waiting lanes and their variables.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.lang.debug;

import org.jspecify.annotations.NullMarked;
