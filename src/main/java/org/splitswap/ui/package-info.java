/**
 * The window's settings and where they are kept. Only the packages below this one see JavaFX.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui;

import org.jspecify.annotations.NullMarked;
