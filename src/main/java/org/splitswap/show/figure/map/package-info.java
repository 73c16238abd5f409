/**
 * The map of a frame's points.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.map;

import org.jspecify.annotations.NullMarked;
