package org.splitswap.runtime.geo;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/** The features that points are clustered into. A point's label is an index into {@link #features}. */
public final class Atlas {
    /** The label of a point that is in no cluster. */
    public static final int OUTSIDE = -1;

    private final List<String> names;
    private final Supplier<List<Feature>> featureSource;
    private @Nullable List<Feature> features;
    private final Bounds bounds;
    private @Nullable CellIndex index;
    private final Map<Integer, List<Outline>> outlines = new HashMap<>();

    public Atlas(List<Feature> features) {
        List<Feature> own = List.copyOf(features);
        featureSource = () -> own;
        names = own.stream().map(Feature::name).toList();
        Envelope all = new Envelope();
        own.forEach(feature -> feature.parts().forEach(part -> all.expandToInclude(envelope(part))));
        bounds = new Bounds(all.getMinX(), all.getMinY(), all.getMaxX(), all.getMaxY());
    }

    /** An atlas that was prepared before. Its polygons are read only if something needs them. */
    Atlas(Bounds bounds, CellIndex index, List<Outline> wholeOutlines, Supplier<List<Feature>> featureSource) {
        this.bounds = bounds;
        this.index = index;
        this.featureSource = featureSource;
        names = wholeOutlines.stream().map(Outline::name).toList();
        outlines.put(1, wholeOutlines);
    }

    /** The bundled 1:50m countries. */
    public static Atlas world() {
        return World.ready().atlas();
    }

    /** The features' names, by label. */
    public List<String> names() {
        return names;
    }

    public synchronized List<Feature> features() {
        if (features == null) {
            features = featureSource.get();
        }
        return features;
    }

    public Bounds bounds() {
        return bounds;
    }

    public int vertices() {
        return parts().mapToInt(Polygon::getNumPoints).sum();
    }

    /** The cell index, built on first use. */
    public synchronized CellIndex index() {
        if (index == null) {
            index = new CellIndexBuilder(this).build();
        }
        return index;
    }

    /** The features as they are drawn, one outline each, with enough detail for a magnification. Built on first use. */
    public synchronized List<Outline> outlines(double magnification) {
        return outlines.computeIfAbsent(
                Math.max(1, Integer.highestOneBit((int) magnification)), power -> Outline.of(this, power));
    }

    /** The box round all of a polygon's rings. In a faulty file a hole can reach outside. */
    static Envelope envelope(Polygon polygon) {
        Envelope box = new Envelope();
        rings(polygon).forEach(ring -> box.expandToInclude(ring.getEnvelopeInternal()));
        return box;
    }

    /** The outer ring of a polygon, then its holes. */
    static List<LinearRing> rings(Polygon polygon) {
        return Stream.concat(
                        Stream.of(polygon.getExteriorRing()),
                        IntStream.range(0, polygon.getNumInteriorRing()).mapToObj(polygon::getInteriorRingN))
                .toList();
    }

    private Stream<Polygon> parts() {
        return features().stream().flatMap(feature -> feature.parts().stream());
    }
}
