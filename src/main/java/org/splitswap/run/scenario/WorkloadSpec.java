package org.splitswap.run.scenario;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.CityPoints;
import org.splitswap.runtime.geo.EvenPoints;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.geo.read.Columns;
import org.splitswap.runtime.geo.read.DataFiles;
import org.splitswap.runtime.geo.read.Longitudes;
import org.splitswap.runtime.geo.read.Overlap;
import org.splitswap.runtime.pipeline.map.Workload;

/**
 * What to label, and how.
 *
 * @param polygons a GeoJSON file, or nothing for the world
 */
public record WorkloadSpec(KernelChoice kernel, PointSource points, Optional<Path> polygons, Columns columns) {
    public static final WorkloadSpec DEFAULT =
            new WorkloadSpec(KernelKind.POLYGONS, new Generated(1_000_000), Optional.empty(), Columns.USUAL);

    /** With less than this share of the generated points on a map, they are spread over the map instead. */
    private static final double LEAST_SHARE_ON_MAP = 0.01;

    /** Where the points come from. */
    public sealed interface PointSource {}

    /** So many points round the bundled cities. */
    public record Generated(int count) implements PointSource {}

    /** The rows of a table, or the points of a GeoJSON file. */
    public record FromFile(Path file) implements PointSource {}

    public WorkloadSpec withKernel(KernelChoice newKernel) {
        return new WorkloadSpec(newKernel, points, polygons, columns);
    }

    public WorkloadSpec withPoints(PointSource newPoints) {
        return new WorkloadSpec(kernel, newPoints, polygons, columns);
    }

    public WorkloadSpec withPolygons(Optional<Path> newPolygons) {
        return new WorkloadSpec(kernel, points, newPolygons, columns);
    }

    public WorkloadSpec withColumns(Columns newColumns) {
        return new WorkloadSpec(kernel, points, polygons, newColumns);
    }

    /** Reads the files and builds the kernel's index. */
    public Workload load(Progress progress, Consumer<String> notes) {
        DataFiles files = new DataFiles(columns, progress, notes);
        progress.report("Reading the polygons", Progress.UNKNOWN);
        Atlas atlas = polygons.map(files::polygons).orElseGet(Atlas::world);
        Points loaded;
        if (points instanceof FromFile from) {
            loaded = files.points(from.file(), atlas.bounds());
            Overlap.require(loaded, from.file().toString(), atlas);
        } else {
            loaded = generate(((Generated) points).count(), atlas.bounds(), notes);
        }
        progress.report("Preparing the kernel", Progress.UNKNOWN);
        // Only these two look for a point's polygon.
        if (points instanceof FromFile from && (kernel == KernelKind.POLYGONS || kernel == KernelKind.POLYGONS_BRUTE)) {
            Overlap.review(loaded, from.file().toString(), atlas, notes);
        }
        return new Workload(loaded, atlas, kernel.on(atlas));
    }

    private static Points generate(int count, Bounds map, Consumer<String> notes) {
        Points cities = CityPoints.cities();
        if (IntStream.range(0, cities.count())
                        .filter(i -> map.contains(cities.x(i), cities.y(i)))
                        .count()
                >= LEAST_SHARE_ON_MAP * cities.count()) {
            return Longitudes.onGlobe(new CityPoints(count), map);
        }
        notes.accept("Few of the bundled cities lie on this map, so the points are spread evenly over it.");
        return new EvenPoints(count, map);
    }
}
