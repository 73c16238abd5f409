/**
 * Writes a run as JSON and CSV.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.export.data;

import org.jspecify.annotations.NullMarked;
