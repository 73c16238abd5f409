/**
 * The window's parts for a launch: the warp view, its settings and its results, with their view models.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.warp;

import org.jspecify.annotations.NullMarked;
