/**
 * Writes figures and reports to files, with no display.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.export;

import org.jspecify.annotations.NullMarked;
