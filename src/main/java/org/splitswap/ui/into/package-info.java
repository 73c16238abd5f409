/**
 * The ways from a pipeline or a task into its kernel, and back.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.ui.into;

import org.jspecify.annotations.NullMarked;
