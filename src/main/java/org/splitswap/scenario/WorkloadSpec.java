package org.splitswap.scenario;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.base.Progress;
import org.splitswap.cluster.KernelKind;
import org.splitswap.geo.Atlas;
import org.splitswap.geo.CityPoints;
import org.splitswap.geo.CsvPoints;
import org.splitswap.geo.GeoJsonPolygons;
import org.splitswap.geo.Points;
import org.splitswap.pipeline.Workload;

/**
 * What to label, and how.
 *
 * @param polygons a GeoJSON file, or nothing for the world
 */
public record WorkloadSpec(KernelKind kernel, PointSource points, Optional<Path> polygons) {
    public static final WorkloadSpec DEFAULT =
            new WorkloadSpec(KernelKind.POLYGONS, new Generated(1_000_000), Optional.empty());

    /** Where the points come from. */
    public sealed interface PointSource {}

    /** So many points round the bundled cities. */
    public record Generated(int count) implements PointSource {}

    /** The rows of a table. */
    public record FromFile(Path file) implements PointSource {}

    public WorkloadSpec withKernel(KernelKind newKernel) {
        return new WorkloadSpec(newKernel, points, polygons);
    }

    public WorkloadSpec withPoints(PointSource newPoints) {
        return new WorkloadSpec(kernel, newPoints, polygons);
    }

    /** Reads the files and builds the kernel's index. */
    public Workload load(Progress progress, Consumer<String> notes) {
        progress.report("Reading the polygons", Progress.UNKNOWN);
        Atlas atlas = polygons.map(file -> GeoJsonPolygons.read(file, notes)).orElseGet(Atlas::world);
        progress.report("Reading the points", Progress.UNKNOWN);
        Points loaded = points instanceof FromFile from
                ? CsvPoints.read(from.file(), notes)
                : new CityPoints(((Generated) points).count());
        progress.report("Preparing the kernel", Progress.UNKNOWN);
        return new Workload(loaded, atlas, kernel.on(atlas));
    }
}
