package org.splitswap.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.base.WholeFile;
import org.splitswap.run.engine.ClusterJob;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.geo.read.Columns;
import org.splitswap.show.export.data.ClusterCsv;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "cluster", description = "Count the points in each polygon, and print the counts as CSV.")
@SuppressWarnings("NullAway.Init") // picocli sets what is required
final class ClusterCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--points",
            required = true,
            paramLabel = "FILE",
            description = "A CSV or TSV table with coordinates, or GeoJSON points.")
    private Path points;

    @Option(names = "--polygons", paramLabel = "FILE", description = "A GeoJSON file. Default: the 1:50m countries.")
    private @Nullable Path polygons;

    @Option(names = "--labels", paramLabel = "OUT.csv", description = "Also write each point with its cluster's name.")
    private @Nullable Path labels;

    @Option(
            names = "--x",
            paramLabel = "COLUMN",
            description = "The column of x or longitude, by name or by number from 1.")
    private @Nullable String x;

    @Option(names = "--y", paramLabel = "COLUMN", description = "The column of y or latitude, likewise.")
    private @Nullable String y;

    @Option(names = "--name", paramLabel = "PROPERTY", description = "The property that names a polygon.")
    private @Nullable String name;

    @Mixin
    private final DeviceOption device = new DeviceOption();

    ClusterCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        WorkloadSpec spec = new WorkloadSpec(
                KernelKind.POLYGONS,
                new WorkloadSpec.FromFile(points),
                Optional.ofNullable(polygons),
                new Columns(Optional.ofNullable(x), Optional.ofNullable(y), Optional.ofNullable(name)));
        if (labels != null) {
            new InputFiles(Stream.concat(Stream.of(points), spec.polygons().stream())
                            .toList())
                    .requireApart(labels);
        }
        ClusterJob job = ClusterJob.run(spec, terminal.devices(), device.choice(), terminal.progress(), terminal::note);
        ClusterCsv csv = new ClusterCsv(job);
        if (labels != null) {
            WholeFile.write(labels, csv::writeLabels);
        }
        csv.writeCounts(terminal.out());
        terminal.note("Labelled %s on %s."
                .formatted(
                        Counts.of(job.workload().points().count(), "point"),
                        job.device().isMeasured() ? job.device().name() : "the model"));
        return 0;
    }
}
