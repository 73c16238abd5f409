/**
 * The picture of a warp: its lanes, their variables, and the memory that they touch. Start at {@code WarpFigure}.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.warp;

import org.jspecify.annotations.NullMarked;
