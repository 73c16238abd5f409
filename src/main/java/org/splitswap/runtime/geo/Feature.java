package org.splitswap.runtime.geo;

import java.util.List;
import org.locationtech.jts.geom.Polygon;

/** A named area: one or more polygons, each of which may have holes. */
public record Feature(String name, List<Polygon> parts) {}
