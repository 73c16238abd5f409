/**
 * The code editor, and what stands beside it while a program is written or stepped through.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.code;

import org.jspecify.annotations.NullMarked;
