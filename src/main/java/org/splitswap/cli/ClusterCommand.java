package org.splitswap.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.cluster.KernelKind;
import org.splitswap.export.ClusterCsv;
import org.splitswap.export.WholeFile;
import org.splitswap.run.ClusterJob;
import org.splitswap.scenario.WorkloadSpec;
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
            description = "A CSV table with longitude and latitude columns.")
    private Path points;

    @Option(names = "--polygons", paramLabel = "FILE", description = "A GeoJSON file. Default: the 1:50m countries.")
    private @Nullable Path polygons;

    @Option(names = "--labels", paramLabel = "OUT.csv", description = "Also write each point with its cluster's name.")
    private @Nullable Path labels;

    @Mixin
    private final DeviceOption device = new DeviceOption();

    ClusterCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        WorkloadSpec spec =
                new WorkloadSpec(KernelKind.POLYGONS, new WorkloadSpec.FromFile(points), Optional.ofNullable(polygons));
        for (Path input :
                Stream.concat(Stream.of(points), spec.polygons().stream()).toList()) {
            if (labels != null && Files.exists(labels) && Files.exists(input) && Files.isSameFile(labels, input)) {
                throw BadInputException.at(
                        labels.toString(), 0, "--labels would overwrite this input; choose another name");
            }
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
