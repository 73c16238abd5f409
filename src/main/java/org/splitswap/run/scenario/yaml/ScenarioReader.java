package org.splitswap.run.scenario.yaml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Inputs;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
import org.splitswap.run.scenario.StepParser;
import org.splitswap.run.scenario.TasksSpec;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.importer.AllocationTrace;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.geo.read.DataFiles;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.loop.HostLoops;

/** Reads and checks a scenario. Every refusal names its file, line and cause. */
public final class ScenarioReader {
    /** The keys at the top of a scenario. Only worksheets read {@code homework}. */
    public static final List<String> KEYS =
            List.of("title", "pool", "steps", "trace", "pipeline", "scheduler", "tasks", "launch", "homework");

    private ScenarioReader() {}

    public static Scenario read(Path file) {
        try {
            return parse(Inputs.text(file), file);
        } catch (BadInputException e) {
            throw DataFiles.explained(file, e);
        }
    }

    /**
     * Reads a scenario that is to run under another allocator, and may have been written for that one: with its keys, or with a
     * second try of what fails there. All keys are kept, so the caller goes on with {@link Scenario#withAllocator}.
     */
    public static Scenario readFor(Path file, AllocatorKind allocator) {
        try {
            return read(file);
        } catch (BadInputException notAsWritten) {
            ValueNotes notes = new ValueNotes();
            return scenario(
                    Yamls.parse(Inputs.text(file), file.toString(), 0, "scenario", notes),
                    new DataFolder(file, true),
                    notes,
                    Optional.of(allocator),
                    Optional.empty());
        }
    }

    /** The usual pipeline, with the host loop in a {@code .c} file as its program, and the usual display if that presents. */
    static Scenario readProgram(Path file) {
        LoopSource program = ProgramReader.file(file);
        RingSettings ring = RingSettings.DEFAULT.with(draft -> draft.program = Optional.of(program));
        HostLoops.compile(program, ring);
        Scenario scenario = new Scenario(
                file.toString(),
                String.valueOf(file.getFileName()),
                PoolSpec.DEFAULT,
                List.of(),
                Optional.of(new PipelineSpec(WorkloadSpec.DEFAULT, ring)),
                Optional.empty(),
                List.of());
        return ProgramReader.presents(program)
                ? scenario.withRing(draft -> draft.display = Optional.of(DisplayReader.USUAL))
                        .withNote("The program presents its frames, so it runs with a simulated display: %s."
                                .formatted(ScenarioWriter.display(DisplayReader.USUAL)))
                : scenario;
    }

    /** A small launch of the first kernel in a {@code .cl} file, with a note on what was guessed. */
    static Scenario readKernel(Path file) {
        LaunchSpec launch = LaunchSpec.usual(LaunchReader.file(file));
        List<String> keys = LaunchWriter.keys(launch).stream()
                .map(String::strip)
                .filter(key -> !key.equals("args:"))
                .toList();
        return new Scenario(
                        file.toString(),
                        String.valueOf(file.getFileName()),
                        PoolSpec.DEFAULT,
                        List.of(),
                        Optional.empty(),
                        Optional.empty(),
                        List.of())
                .withLaunch(launch)
                .withNote(
                        "A kernel's file does not say how to launch it, so this is a guess: %s. To choose, use the window's Launch tab, or write a scenario with a 'launch'."
                                .formatted(String.join(" · ", keys)));
    }

    /** Reads text as if it stood in {@code file}, beside which its data files lie. */
    public static Scenario parse(String text, Path file) {
        return parse(text, file, 0);
    }

    /** The same for text that has so many lines of the file above it. */
    public static Scenario parse(String text, Path file, int linesAbove) {
        return parse(text, file, linesAbove, Optional.empty());
    }

    /** The same, with a source for a launch that names none. */
    public static Scenario parse(String text, Path file, int linesAbove, Optional<KernelSource> usualSource) {
        ValueNotes notes = new ValueNotes();
        return scenario(
                Yamls.parse(text, file.toString(), linesAbove, "scenario", notes),
                new DataFolder(file, true),
                notes,
                Optional.empty(),
                usualSource);
    }

    /** Reads the scenario inside a saved run, whose data files need not be there. No user typed its values, so they get no notes. */
    public static Scenario parseSaved(String text, Path file) {
        return readSaved(Yamls.parse(text, file.toString(), 0, "scenario"), file);
    }

    static Scenario readSaved(YamlValue root, Path file) {
        return scenario(root, new DataFolder(file, false), new ValueNotes(), Optional.empty(), Optional.empty());
    }

    private static Scenario scenario(
            YamlValue root,
            DataFolder folder,
            ValueNotes notes,
            Optional<AllocatorKind> instead,
            Optional<KernelSource> usualSource) {
        Path file = folder.scenarioFile();
        YamlValue.Section top = root.section(KEYS.toArray(String[]::new));
        requireSectionsFit(top);
        String fileName = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
        Optional<PoolSpec> given = top.get("pool").map(keys -> PoolReader.read(keys, instead));
        Optional<Path> traceFile = top.parse("trace", folder::find);
        Optional<AllocationTrace> trace = traceFile.map(path -> AllocationTrace.read(path, Progress.NONE));
        PoolSpec pool = given.or(() -> trace.map(AllocationTrace::usualPool)).orElse(PoolSpec.DEFAULT);
        Script script = instead.map(pool::withAllocator).orElse(pool).dryRun();
        List<Operation> steps = top.get("steps")
                .map(lines -> steps(lines, pool, script, folder.mustExist()))
                .orElse(List.of());
        Optional<PipelineSpec> pipeline = top.get("pipeline").map(section -> PipelineReader.pipeline(section, folder));
        Optional<TasksSpec> tasks = top.get("tasks")
                .map(list -> new TasksReader(folder, top.get("scheduler"), script.reserved()).read(list));
        Scenario scenario = new Scenario(
                        file.toString(),
                        top.parse("title", text -> text).orElse(fileName),
                        pool,
                        steps,
                        pipeline,
                        tasks,
                        notes.sentences().toList())
                .withTrace(traceFile);
        return trace.map(real -> real.into(scenario))
                .or(() -> top.get("launch")
                        .map(launch -> scenario.withLaunch(LaunchReader.read(launch, folder, usualSource))))
                .orElse(scenario);
    }

    private static void requireSectionsFit(YamlValue.Section top) {
        if (Stream.of("steps", "trace", "pipeline", "tasks", "launch")
                .allMatch(key -> top.get(key).isEmpty())) {
            throw top.whole().fault("a scenario needs 'steps', 'pipeline' or 'tasks', or a 'trace' or a 'launch'");
        }
        for (String key : top.get("launch").isPresent() ? top.values().keySet() : Set.<String>of()) {
            if (!key.equals("launch") && !key.equals("title")) {
                throw top.require(key)
                        .fault(
                                "a scenario has a 'launch' or '%s', not both: a launch runs one kernel by itself, on buffers of its own"
                                        .formatted(key));
            }
        }
        if (top.get("steps").isPresent() && top.get("trace").isPresent()) {
            throw top.require("trace").fault("a scenario has 'steps' or a 'trace', not both");
        }
        if (top.get("pipeline").isPresent() && top.get("tasks").isPresent()) {
            throw top.require("tasks").fault("a scenario has 'pipeline' or 'tasks', not both");
        }
        if (top.get("scheduler").isPresent() && top.get("tasks").isEmpty()) {
            throw top.require("scheduler").fault("a scheduler needs 'tasks'");
        }
    }

    /** Steps that a program wrote may have been meant for another pool, in which a request that they repeat had failed. */
    private static List<Operation> steps(YamlValue value, PoolSpec pool, Script script, boolean typed) {
        if (!pool.isSized()) {
            throw value.fault("steps need a pool with a size, such as 'pool: {size: 1M}'");
        }
        List<Operation> steps = new ArrayList<>();
        for (YamlValue line : value.list("a step")) {
            steps.addAll(line.parseNoting((text, notes) -> {
                List<Operation> operations = new StepParser(pool.conventions().page(), script::knows, notes)
                        .parse(text, Limits.POOL_OPERATIONS - steps.size());
                for (Operation operation : operations) {
                    Progress.stopIfCancelled();
                    if (typed) {
                        script.performAsWritten(operation);
                    } else {
                        script.perform(operation);
                    }
                }
                return operations;
            }));
        }
        return steps;
    }
}
