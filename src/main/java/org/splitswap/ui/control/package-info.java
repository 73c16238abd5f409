/**
 * Small controls, keys and the theme, which the rest of the window is built from.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.control;

import org.jspecify.annotations.NullMarked;
