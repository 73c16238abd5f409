package org.splitswap.runtime.geo;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/** A polygon's edge in local coordinates. It always runs upwards, so neighbours that share it test it alike. */
record Edge(float lowX, float lowY, float highX, float highY) {
    /** Every edge of a polygon, holes included. Level edges are left out, since no ray crosses them. */
    static List<Edge> of(Polygon polygon, Bounds bounds) {
        List<Edge> edges = new ArrayList<>();
        for (LinearRing ring : Atlas.rings(polygon)) {
            CoordinateSequence points = ring.getCoordinateSequence();
            for (int i = 1; i < points.size(); i++) {
                float ax = bounds.localX(points.getX(i - 1));
                float ay = bounds.localY(points.getY(i - 1));
                float bx = bounds.localX(points.getX(i));
                float by = bounds.localY(points.getY(i));
                if (ay != by) {
                    edges.add(ay < by ? new Edge(ax, ay, bx, by) : new Edge(bx, by, ax, ay));
                }
            }
        }
        return edges;
    }

    /** Whether a ray to the right of (x, y) crosses an edge. It never divides, because devices round that freely. */
    static boolean crosses(float lowX, float lowY, float highX, float highY, float x, float y) {
        return lowY <= y && y < highY && (highX - lowX) * (y - lowY) > (x - lowX) * (highY - lowY);
    }

    /** How many of the edges that lie in a buffer, as a device has them, a ray to the right of (x, y) crosses. */
    static int crossings(IntBuffer words, int first, int edges, float x, float y) {
        int crossings = 0;
        for (int at = first; at < first + edges * CellIndex.RECORD_WORDS; at += CellIndex.RECORD_WORDS) {
            crossings += crosses(
                            Float.intBitsToFloat(words.get(at)),
                            Float.intBitsToFloat(words.get(at + 1)),
                            Float.intBitsToFloat(words.get(at + 2)),
                            Float.intBitsToFloat(words.get(at + 3)),
                            x,
                            y)
                    ? 1
                    : 0;
        }
        return crossings;
    }

    /** Where the edge is at a height, or its nearer end. */
    double xAt(double y) {
        double along = (y - lowY) / ((double) highY - lowY);
        return lowX + Math.max(0, Math.min(1, along)) * ((double) highX - lowX);
    }

    void writeTo(IntStream.Builder words) {
        words.add(Float.floatToIntBits(lowX)).add(Float.floatToIntBits(lowY));
        words.add(Float.floatToIntBits(highX)).add(Float.floatToIntBits(highY));
    }
}
