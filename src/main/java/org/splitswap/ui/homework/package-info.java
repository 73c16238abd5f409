/**
 * The dialogs with which a lecturer sets homework, makes a question bank, and marks.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.homework;

import org.jspecify.annotations.NullMarked;
