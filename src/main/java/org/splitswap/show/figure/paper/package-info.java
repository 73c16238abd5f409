/**
 * Figures put together for a page: with a title and a legend, side by side, or as a handout.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.paper;

import org.jspecify.annotations.NullMarked;
