/**
 * The panels that show a run.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.panel;

import org.jspecify.annotations.NullMarked;
