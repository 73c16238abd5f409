/**
 * The window. Only this package and its view models see JavaFX.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui;

import org.jspecify.annotations.NullMarked;
