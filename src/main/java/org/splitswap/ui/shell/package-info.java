/**
 * The main window: its commands, its menus and its start.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.shell;

import org.jspecify.annotations.NullMarked;
