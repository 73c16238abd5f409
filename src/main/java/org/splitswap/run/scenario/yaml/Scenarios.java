package org.splitswap.run.scenario.yaml;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Inputs;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.importer.AllocationTrace;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.geo.read.DataFiles;
import org.splitswap.runtime.pipeline.LoopSource;

/** Finds the scenario that a user names. */
public final class Scenarios {
    private Scenarios() {}

    /** A scenario file, a host loop, a kernel or an allocation trace, or else a bundled example of that name; in a pool of this size, if given. */
    public static Scenario open(Path name, OptionalLong poolSize, Progress progress) {
        if (AllocationTrace.isOne(name)) {
            return AllocationTrace.scenario(name, poolSize, progress);
        }
        Scenario scenario = isExample(name) ? Examples.load(name.toString().toLowerCase(Locale.ROOT)) : read(name);
        return scenario.withPool(scenario.pool().withSize(poolSize));
    }

    public static boolean isScenarioFile(Path name) {
        return Inputs.hasEnding(name, ".yaml", ".yml");
    }

    /** Whether a name is that of a host loop's file. */
    public static boolean isProgramFile(Path name) {
        return Inputs.hasEnding(name, ProgramReader.ENDING);
    }

    /** The host loop in a file, as a scenario would get it. It is not checked. */
    public static LoopSource.FromFile program(Path file) {
        return ProgramReader.file(file);
    }

    /** Whether a name is that of a file of kernels. */
    public static boolean isKernelFile(Path name) {
        return Inputs.hasEnding(name, KernelSource.ENDING);
    }

    /** The kernels in a file, as a scenario would get them. They are not checked. */
    public static KernelSource.FromFile kernel(Path file) {
        return LaunchReader.file(file);
    }

    private static Scenario read(Path name) {
        if (isKernelFile(name)) {
            return ScenarioReader.readKernel(name);
        }
        if (isProgramFile(name)) {
            return ScenarioReader.readProgram(name);
        }
        if (isScenarioFile(name) || Files.isDirectory(name)) {
            return ScenarioReader.read(name);
        }
        if (!Files.exists(name)) {
            throw BadInputException.at(
                    name.toString(),
                    0,
                    "no such file or example; the examples are " + String.join(", ", Examples.names()));
        }
        DataFiles.refuseOtherFormats(name);
        throw BadInputException.at(
                name.toString(),
                0,
                DataFiles.isTable(name) || DataFiles.isGeoJson(name)
                        ? "if this is map data, name it under 'points' or 'polygons' in a scenario, or give it to 'cluster'; a scenario's name must end in .yaml or .yml, and a host loop's in .c"
                        : "the name must end in .yaml or .yml for a scenario, .c for a host loop, .cl for a kernel, .md for a lesson, .splitswap for a saved run, .pickle for a PyTorch snapshot, or .rep, .script, .mtrace, .log, .json or .json.gz for an allocation trace");
    }

    /** The text that a scenario was read from, comments and all, if that still says the same. */
    public static Optional<String> originalText(Scenario scenario) {
        try {
            Path source = Path.of(scenario.source());
            if (!isExample(source) && !isScenarioFile(source)) {
                return Optional.empty();
            }
            String text = isExample(source) ? Examples.text(scenario.source()) : Inputs.text(source);
            return ScenarioReader.parse(text, source).equals(scenario) ? Optional.of(text) : Optional.empty();
        } catch (BadInputException | InvalidPathException e) {
            return Optional.empty(); // it was made in the window, or its file has changed
        }
    }

    /** The file that a scenario came from, if any, and the files that it names. */
    public static InputFiles inputs(Scenario scenario) {
        try {
            return InputFiles.of(Path.of(scenario.source())).and(dataFiles(scenario));
        } catch (InvalidPathException e) {
            return dataFiles(scenario); // it was made in the window, and goes by its title
        }
    }

    /** The points, polygons, program and allocation trace that a scenario names. */
    public static InputFiles dataFiles(Scenario scenario) {
        Stream<WorkloadSpec> workloads = Stream.concat(
                scenario.pipeline().map(PipelineSpec::workload).stream(),
                scenario.tasks().stream()
                        .flatMap(spec -> spec.tasks().stream())
                        .flatMap(task -> task.cluster().stream()));
        Stream<Path> program = scenario.program().orElse(null) instanceof LoopSource.FromFile from
                ? Stream.of(from.file())
                : Stream.empty();
        Stream<Path> kernel =
                scenario.launch().map(LaunchSpec::source).orElse(null) instanceof KernelSource.FromFile from
                        ? Stream.of(from.file())
                        : Stream.empty();
        return new InputFiles(Stream.of(scenario.trace().stream(), program, kernel, workloads.flatMap(Scenarios::files))
                .flatMap(files -> files)
                .toList());
    }

    private static Stream<Path> files(WorkloadSpec workload) {
        return Stream.concat(
                workload.points() instanceof WorkloadSpec.FromFile from ? Stream.of(from.file()) : Stream.empty(),
                Stream.concat(
                        workload.polygons().stream(),
                        workload.kernel() instanceof OwnKernel own ? own.file().stream() : Stream.empty()));
    }

    private static boolean isExample(Path name) {
        return !Files.isRegularFile(name)
                && Examples.names().contains(name.toString().toLowerCase(Locale.ROOT));
    }
}
