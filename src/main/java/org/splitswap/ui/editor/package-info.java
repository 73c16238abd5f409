/**
 * The controls that change a scenario.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.editor;

import org.jspecify.annotations.NullMarked;
