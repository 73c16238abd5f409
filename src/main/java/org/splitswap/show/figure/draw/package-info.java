/**
 * Shapes, colours, type and axes, with no window toolkit.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.draw;

import org.jspecify.annotations.NullMarked;
