/**
 * Paints a figure's shapes as SVG, PDF or pixels.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.export.paint;

import org.jspecify.annotations.NullMarked;
