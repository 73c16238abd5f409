/**
 * The commands.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.cli;

import org.jspecify.annotations.NullMarked;
