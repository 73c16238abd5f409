/**
 * The dialogs, and saving what they ask for.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.dialog;

import org.jspecify.annotations.NullMarked;
