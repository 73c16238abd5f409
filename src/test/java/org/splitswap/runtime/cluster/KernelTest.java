package org.splitswap.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.geo.Feature;
import org.splitswap.runtime.geo.PointList;
import org.splitswap.runtime.geo.Points;

class KernelTest {
    private static final GeometryFactory GEOMETRY = new GeometryFactory();

    @ParameterizedTest
    @EnumSource(KernelKind.class)
    @Tag("slow")
    void openClAndJavaGiveIdenticalLabelsAndCounts(KernelKind kind) {
        PointList points = nearBorders(Atlas.world(), 30_001);
        points.add(Double.NaN, 0);
        points.add(1e30, -1e30);
        Pan pan = Pan.ofFrame(5, Atlas.world().bounds());
        for (Pan shift : List.of(Pan.NONE, pan)) {
            Clustering real = cluster(TestDevices.OPENCL, kind, Atlas.world(), points, shift);
            assertThat(real).isEqualTo(cluster(TestDevices.MODEL, kind, Atlas.world(), points, shift));
            assertThat(real.labels().array()).endsWith(Atlas.OUTSIDE, Atlas.OUTSIDE);
        }
    }

    @Test
    @Tag("slow")
    void theWorldAgreesWithJts() {
        assertAgreesWithJts(Atlas.world(), nearBorders(Atlas.world(), 100_000), Pan.NONE);
        assertAgreesWithJts(
                Atlas.world(),
                new CityPoints(100_000),
                Pan.ofFrame(7, Atlas.world().bounds()));
    }

    /** Overlapping, self-crossing shapes with long edges, on a map the size of a town and far from the origin. */
    @Property(seed = "4", tries = 15)
    @net.jqwik.api.Tag("slow")
    void aTownAgreesWithJts(@ForAll long seed) {
        Random random = new Random(seed);
        List<Feature> features = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            // Every other map snaps to a lattice, which gives level edges and shared vertices.
            DoubleSupplier offset = () -> seed % 2 == 0 ? random.nextInt(9) / 256.0 : random.nextDouble() / 30;
            features.add(feature(IntStream.range(0, 16)
                    .mapToDouble(n -> (n % 2 == 0 ? 139.7 : 35.6) + offset.getAsDouble())
                    .toArray()));
        }
        Atlas atlas = new Atlas(features);
        assertAgreesWithJts(atlas, nearBorders(atlas, 5000), Pan.NONE);
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    void aPointOnASharedBorderBelongsToExactlyOneSide(TestDevices backend) {
        Feature west = feature(0, 0, 3, 0, 7, 10, 0, 10);
        Feature east = feature(3, 0, 10, 0, 10, 10, 7, 10);
        PointList border = new PointList();
        IntStream.range(1, 1000).forEach(i -> border.add(3 + 0.004 * i, 0.01 * i));
        int[] westFirst = cluster(backend, KernelKind.POLYGONS, new Atlas(List.of(west, east)), border, Pan.NONE)
                .labels()
                .array();
        int[] eastFirst = cluster(backend, KernelKind.POLYGONS, new Atlas(List.of(east, west)), border, Pan.NONE)
                .labels()
                .array();

        assertThat(westFirst)
                .containsOnly(0, 1)
                .isEqualTo(IntStream.of(eastFirst).map(label -> 1 - label).toArray());
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    void theGridNumbersItsCellsRowByRow(TestDevices backend) {
        PointList points = new PointList();
        points.add(0.5, 0.5);
        points.add(1023.5, 0.5);
        points.add(2.5, 3.5);
        points.add(-0.5, 0.5);
        points.add(5, 512.5);
        Atlas atlas = new Atlas(List.of(feature(0, 0, 1024, 0, 1024, 512)));

        assertThat(cluster(backend, KernelKind.GRID, atlas, points, Pan.NONE)
                        .labels()
                        .array())
                .containsExactly(0, 1023, 3074, -1, -1);
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    @Tag("slow")
    void moreClustersThanFitLocalMemoryAreCounted(TestDevices backend) {
        PointList centres = new PointList();
        IntStream.range(0, 1500).forEach(i -> centres.add(i + 0.7, 0.2));
        Atlas atlas = new Atlas(IntStream.range(0, 1500)
                .mapToObj(i -> feature(i, 0, i + 1, 0, i + 1, 1))
                .toList());
        int[] counts = cluster(backend, KernelKind.POLYGONS, atlas, centres, Pan.NONE)
                .counts()
                .array();

        assertThat(counts[0]).isZero();
        assertThat(Arrays.copyOfRange(counts, 1, counts.length)).hasSize(1500).containsOnly(1);
    }

    private static void assertAgreesWithJts(Atlas atlas, Points points, Pan pan) {
        record Part(int label, Polygon polygon, IndexedPointInAreaLocator locator) {}
        STRtree tree = new STRtree();
        Bounds bounds = atlas.bounds();
        for (int label = 0; label < atlas.features().size(); label++) {
            for (Polygon part : atlas.features().get(label).parts()) {
                tree.insert(part.getEnvelopeInternal(), new Part(label, part, new IndexedPointInAreaLocator(part)));
            }
        }
        IntBuffer labels = cluster(TestDevices.MODEL, KernelKind.POLYGONS, atlas, points, pan)
                .labels();
        double tolerance = 2e-7 * bounds.longerSide();
        for (int i = 0; i < points.count(); i++) {
            Coordinate at = new Coordinate(
                    (bounds.localX(points.x(i)) + pan.x()) + bounds.centreX(),
                    (bounds.localY(points.y(i)) + pan.y()) + bounds.centreY());
            Envelope around = new Envelope(at);
            around.expandBy(tolerance);
            List<Part> near = new ArrayList<>();
            tree.query(around, part -> near.add((Part) part));
            int expected = near.stream()
                    .filter(part -> part.locator().locate(at) != Location.EXTERIOR)
                    .mapToInt(Part::label)
                    .min()
                    .orElse(Atlas.OUTSIDE);
            if (labels.get(i) != expected) {
                assertThat(near)
                        .as("point %s got %d, not %d", at, labels.get(i), expected)
                        .anyMatch(part ->
                                part.polygon().getBoundary().isWithinDistance(GEOMETRY.createPoint(at), tolerance));
            }
        }
    }

    /** Points beside random edges, at distances from a tenth of the map down to near the float's precision. */
    private static PointList nearBorders(Atlas atlas, int count) {
        List<Coordinate[]> rings = atlas.features().stream()
                .flatMap(feature -> feature.parts().stream())
                .map(part -> part.getExteriorRing().getCoordinates())
                .toList();
        Random random = new Random(1);
        PointList points = new PointList();
        for (int i = 0; i < count; i++) {
            Coordinate[] ring = rings.get(random.nextInt(rings.size()));
            int vertex = random.nextInt(ring.length - 1);
            Coordinate on =
                    new LineSegment(ring[vertex], ring[vertex + 1]).pointAlong(i % 4 == 0 ? 0 : random.nextDouble());
            double reach = atlas.bounds().longerSide() * Math.pow(10, -1 - random.nextInt(6));
            points.add(on.x + reach * random.nextGaussian(), on.y + (i % 8 == 0 ? 0 : reach * random.nextGaussian()));
        }
        return points;
    }

    private static Feature feature(double... xy) {
        Coordinate[] ring = IntStream.rangeClosed(0, xy.length / 2)
                .map(i -> 2 * i % xy.length)
                .mapToObj(i -> new Coordinate(xy[i], xy[i + 1]))
                .toArray(Coordinate[]::new);
        return new Feature("shape", List.of(GEOMETRY.createPolygon(ring)));
    }

    private static Clustering cluster(TestDevices backend, KernelKind kind, Atlas atlas, Points points, Pan pan) {
        try (Device device = backend.open()) {
            return Clustering.of(points, atlas.bounds(), kind.on(atlas), pan, device, Progress.NONE);
        }
    }
}
