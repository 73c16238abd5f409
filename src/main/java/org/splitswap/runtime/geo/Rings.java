package org.splitswap.runtime.geo;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;

/** Polygons to and from plain numbers: the outer ring and then the holes, each as x and y in turn. */
public final class Rings {
    private static final GeometryFactory GEOMETRY = new GeometryFactory();

    private Rings() {}

    public static Polygon polygon(List<DoubleBuffer> rings) {
        return GEOMETRY.createPolygon(
                ring(rings.get(0)), rings.stream().skip(1).map(Rings::ring).toArray(LinearRing[]::new));
    }

    public static List<DoubleBuffer> of(Polygon polygon) {
        return Atlas.rings(polygon).stream()
                .map(ring -> DoubleBuffer.wrap(
                                ((PackedCoordinateSequence.Double) ring.getCoordinateSequence()).getRawCoordinates())
                        .asReadOnlyBuffer())
                .toList();
    }

    /** A ring, closed if it was left open. */
    private static LinearRing ring(DoubleBuffer given) {
        int count = given.capacity();
        boolean closed = count > 6 && given.get(0) == given.get(count - 2) && given.get(1) == given.get(count - 1);
        double[] xy = new double[count + (closed ? 0 : 2)];
        Arrays.setAll(xy, i -> given.get(i % count));
        return GEOMETRY.createLinearRing(new PackedCoordinateSequence.Double(xy, 2, 0));
    }
}
