/**
 * Points and polygons, their readers, and the cell index.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.geo;

import org.jspecify.annotations.NullMarked;
