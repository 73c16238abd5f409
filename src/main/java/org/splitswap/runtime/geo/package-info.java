/**
 * Points, polygons and the cell index.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.geo;

import org.jspecify.annotations.NullMarked;
