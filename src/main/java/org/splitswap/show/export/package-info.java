/**
 * Writes pictures, walk-throughs and data to files, with no display.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.export;

import org.jspecify.annotations.NullMarked;
