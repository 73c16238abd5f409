/**
 * Pools side by side, at one operation.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.compare;

import org.jspecify.annotations.NullMarked;
