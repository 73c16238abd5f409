/**
 * The history of a pool, or of several side by side: a row of memory for each operation.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.history;

import org.jspecify.annotations.NullMarked;
