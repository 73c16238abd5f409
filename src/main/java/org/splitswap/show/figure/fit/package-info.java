/**
 * The picture of the fits: the free list, tied to the address bar, and the search along it.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.show.figure.fit;

import org.jspecify.annotations.NullMarked;
