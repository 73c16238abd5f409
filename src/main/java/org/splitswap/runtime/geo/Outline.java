package org.splitswap.runtime.geo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.simplify.DouglasPeuckerSimplifier;

/**
 * A feature as it is drawn.
 *
 * @param rings simplified, as x and y in turn, in local coordinates
 * @param shade one of {@link #SHADES}, different from its neighbours' where that is possible
 */
public record Outline(String name, List<float[]> rings, int shade) {
    public static final int SHADES = 6;

    /** Detail finer than this share of the map is about a pixel on a slide, and is left out. */
    private static final double DETAIL = 1.0 / 2000;

    static List<Outline> of(Atlas atlas, int magnification) {
        List<Feature> features = atlas.features();
        List<Envelope> mainlands = features.stream().map(Outline::mainland).toList();
        STRtree tree = new STRtree();
        IntStream.range(0, features.size()).forEach(label -> tree.insert(mainlands.get(label), label));

        List<Outline> outlines = new ArrayList<>();
        for (Feature feature : features) {
            Envelope own = mainlands.get(outlines.size());
            double[] overlap = new double[SHADES];
            tree.query(own, item -> {
                int other = (Integer) item;
                if (other < outlines.size()) {
                    overlap[outlines.get(other).shade()] +=
                            own.intersection(mainlands.get(other)).getDiameter();
                }
            });
            int shade = IntStream.range(0, SHADES)
                    .map(i -> (i + outlines.size()) % SHADES)
                    .boxed()
                    .min(Comparator.comparingDouble(candidate -> overlap[candidate]))
                    .orElseThrow();
            outlines.add(new Outline(feature.name(), simplify(feature, atlas.bounds(), magnification), shade));
        }
        return List.copyOf(outlines);
    }

    private static Envelope mainland(Feature feature) {
        return feature.parts().stream()
                .max(Comparator.comparingDouble(Polygon::getArea))
                .orElseThrow()
                .getEnvelopeInternal();
    }

    private static List<float[]> simplify(Feature feature, Bounds bounds, int magnification) {
        List<float[]> rings = new ArrayList<>();
        for (Polygon part : feature.parts()) {
            for (LinearRing ring : Atlas.rings(part)) {
                LineString line = ring.getFactory().createLineString(ring.getCoordinateSequence());
                Coordinate[] kept = DouglasPeuckerSimplifier.simplify(
                                line, bounds.longerSide() * DETAIL / magnification)
                        .getCoordinates();
                if (kept.length >= 4) {
                    float[] xy = new float[2 * kept.length];
                    for (int i = 0; i < kept.length; i++) {
                        xy[2 * i] = bounds.localX(kept[i].x);
                        xy[2 * i + 1] = bounds.localY(kept[i].y);
                    }
                    rings.add(xy);
                }
            }
        }
        return List.copyOf(rings);
    }
}
