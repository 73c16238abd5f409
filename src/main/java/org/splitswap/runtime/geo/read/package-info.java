/**
 * Reads points and polygons from users' tables and GeoJSON.
 *
 * <p>Internal: this package may change in any release.
 */
@NullMarked
package org.splitswap.runtime.geo.read;

import org.jspecify.annotations.NullMarked;
