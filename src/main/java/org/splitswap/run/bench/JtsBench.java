package org.splitswap.run.bench;

import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.CellIndex;
import org.splitswap.runtime.geo.Points;

/**
 * The same labelling by JTS, on every core.
 *
 * @param nanos the best of its runs, after one that warms it up
 * @param otherLabels how many of its labels differ from the kernel's twin, which can happen within a float's error of a border
 */
record JtsBench(long nanos, int threads, long otherLabels) {
    private static final int RUNS = 3;

    private record Part(int label, IndexedPointInAreaLocator locator) {}

    static JtsBench measure(Points points, Atlas atlas) {
        STRtree tree = new STRtree();
        for (int label = 0; label < atlas.features().size(); label++) {
            for (Polygon part : atlas.features().get(label).parts()) {
                tree.insert(part.getEnvelopeInternal(), new Part(label, new IndexedPointInAreaLocator(part)));
            }
        }
        tree.build();
        double[] xs = IntStream.range(0, points.count()).mapToDouble(points::x).toArray();
        double[] ys = IntStream.range(0, points.count()).mapToDouble(points::y).toArray();
        int[] labels = new int[xs.length];
        LongSupplier run =
                Timings.onHost(() -> Arrays.parallelSetAll(labels, i -> label(tree, new Coordinate(xs[i], ys[i]))));
        long[] nanos = LongStream.generate(run).limit(1 + RUNS).toArray();
        long best = Arrays.stream(nanos, 1, nanos.length).min().orElseThrow();
        Bounds bounds = atlas.bounds();
        CellIndex index = atlas.index();
        return new JtsBench(
                best,
                Runtime.getRuntime().availableProcessors(),
                IntStream.range(0, xs.length)
                        .filter(i -> labels[i] != index.label(bounds.localX(xs[i]), bounds.localY(ys[i])))
                        .count());
    }

    private static int label(STRtree tree, Coordinate point) {
        for (Object candidate : tree.query(new Envelope(point))) {
            Part part = (Part) candidate;
            if (part.locator().locate(point) != Location.EXTERIOR) {
                return part.label();
            }
        }
        return Atlas.OUTSIDE;
    }
}
