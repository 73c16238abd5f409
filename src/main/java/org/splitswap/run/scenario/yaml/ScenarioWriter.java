package org.splitswap.run.scenario.yaml;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.TaskSpec;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.SchedulerSettings;

/** A scenario as YAML that reads back to the same scenario. */
public final class ScenarioWriter {
    /** What YAML refuses, folds or takes for a space unless it is escaped. */
    private static final Pattern NEEDS_ESCAPE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\u00A0\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

    /** A file's name that cannot be read as a count, as "world", or without its first spaces. */
    private static final Pattern PLAINLY_A_FILE =
            Pattern.compile("(?s)(?!\\p{javaWhitespace}).*([/\\\\].*|\\.\\p{Alpha}{2,}|\\.[cC])");

    private final Function<Path, String> fileName;

    private ScenarioWriter(Function<Path, String> fileName) {
        this.fileName = fileName;
    }

    /** Data files are named in full, so that the text holds wherever it is saved. */
    public static String write(Scenario scenario) {
        return new ScenarioWriter(file -> file.toAbsolutePath().toString()).text(scenario);
    }

    /** Data files are named from the folder of {@code target}, so that they can travel with it. */
    public static String writeFor(Path target, Scenario scenario) {
        Path folder = inRealFolder(target).resolveSibling("");
        return new ScenarioWriter(file -> {
                    Path whole = inRealFolder(file);
                    return (Objects.equals(whole.getRoot(), folder.getRoot()) ? folder.relativize(whole) : whole)
                            .toString()
                            .replace(File.separatorChar, '/');
                })
                .text(scenario);
    }

    /** A scenario that holds its program's text in place of a file's name, for where the file cannot follow. */
    public static Scenario withProgramText(Scenario scenario) {
        LaunchSpec launch = scenario.launch().orElse(null);
        if (launch != null && launch.source() instanceof KernelSource.FromFile from) {
            return scenario.withLaunch(launch.withSource(new KernelSource.Inline(from.text())));
        }
        Scenario withKernel = scenario.ownKernel()
                .map(own -> scenario.withWorkload(workload -> workload.withKernel(OwnKernel.ofText(own.text()))))
                .orElse(scenario);
        return scenario.program().orElse(null) instanceof LoopSource.FromFile from
                ? withKernel.withRing(ring -> ring.program = Optional.of(new LoopSource.Inline(from.text())))
                : withKernel;
    }

    /** What a scenario sets, a line each and defaults too, without its title. A program goes by a short name. */
    public static List<String> settings(Scenario scenario) {
        List<String> lines =
                new ArrayList<>(new ScenarioWriter(file -> file.toAbsolutePath().toString()).body(scenario));
        lines.replaceAll(String::strip);
        scenario.ownKernel()
                .ifPresent(own -> lines.replaceAll(line -> line.startsWith("kernel: ")
                        ? "kernel: "
                                + own.file()
                                        .map(file -> String.valueOf(file.getFileName()))
                                        .orElse("its own, of "
                                                + Counts.of(own.text().lines().count(), "line"))
                        : line));
        scenario.ring().ifPresent(ring -> {
            streamKeys(ring).stream()
                    .filter(streamKeys(RingSettings.DEFAULT)::contains)
                    .forEach(lines::add);
            lines.add(
                    "program: " + ring.program().map(ScenarioWriter::shortName).orElse("the usual loop"));
        });
        return List.copyOf(lines);
    }

    private static String shortName(LoopSource program) {
        if (program instanceof LoopSource.Inline) {
            return "its own, of " + Counts.of(program.text().lines().count(), "line");
        }
        return program instanceof LoopSource.FromFile from
                ? String.valueOf(from.file().getFileName())
                : program.name();
    }

    private String text(Scenario scenario) {
        // Code is the last key of a pipeline or a launch, and either is the last section.
        return "title: " + quoted(scenario.title()) + "\n" + String.join("\n", body(scenario)) + "\n"
                + scenario.program()
                        .map(program -> "  program: " + program(program) + "\n")
                        .orElse("")
                + scenario.launch()
                        .map(launch -> "  source: " + source(launch.source()) + "\n")
                        .orElse("");
    }

    private String source(KernelSource source) {
        if (source instanceof KernelSource.FromFile from) {
            return path(from.file());
        }
        return source instanceof KernelSource.Bundled bundled ? bundled.word() : block(source.text());
    }

    private String program(LoopSource program) {
        if (program instanceof LoopSource.FromFile from) {
            return path(from.file());
        }
        return program instanceof LoopSource.Inline ? block(program.text()) : program.name();
    }

    /** Text line for line under its key, unless it has characters that only quotes can hold. */
    private static String block(String text) {
        if (NEEDS_ESCAPE.matcher(text.replaceAll("[\t\n]", "")).find()) {
            return quoted(text);
        }
        boolean endsLine = text.endsWith("\n");
        String lines = endsLine ? text.substring(0, text.length() - 1) : text;
        // YAML guesses the indentation from the first line with text, and keeps just one line end, unless it is told.
        String indentation = text.matches("(?s)\n*+[ \t].*") ? "2" : "";
        String lineEnds = !endsLine ? "-" : lines.isEmpty() || lines.endsWith("\n") ? "+" : "";
        return "|" + indentation + lineEnds
                + Stream.of(lines.split("\n", -1))
                        .map(line -> line.isEmpty() ? "\n" : "\n    " + line)
                        .collect(Collectors.joining());
    }

    private List<String> body(Scenario scenario) {
        List<String> lines = new ArrayList<>();
        pool(scenario.pool(), lines);
        if (!scenario.steps().isEmpty() || scenario.isPoolOnly()) {
            lines.add("steps:");
            scenario.stepsFromEmpty()
                    .forEach(step -> lines.add("  - "
                            + quoted(step.text(scenario.pool().conventions().page()))));
        }
        scenario.pipeline().ifPresent(pipeline -> pipeline(pipeline, lines));
        scenario.launch().ifPresent(launch -> {
            lines.add("launch:");
            lines.addAll(LaunchWriter.keys(launch));
        });
        scenario.tasks().ifPresent(tasks -> {
            SchedulerSettings settings = tasks.scheduler();
            lines.add("scheduler: "
                    + braces(List.of(
                            "policy: " + Keywords.of(settings.policy()),
                            "streams: " + settings.streams(),
                            "workers: " + settings.workers())));
            lines.add("tasks:");
            tasks.tasks().forEach(task -> lines.add("  - " + braces(task(task))));
        });
        return lines;
    }

    private static void pool(PoolSpec pool, List<String> lines) {
        List<String> keys = pool.keys().entrySet().stream()
                .map(key -> key.getKey().word() + ": " + key.getValue())
                .toList();
        if (!keys.isEmpty()) {
            lines.add("pool: " + braces(keys));
        }
    }

    private void pipeline(PipelineSpec pipeline, List<String> lines) {
        RingSettings ring = pipeline.ring();
        List<String> keys = workload(pipeline.workload());
        keys.addAll(List.of(
                "sets: " + ring.sets(),
                "frames: " + ring.frames(),
                "pan: " + ring.pan(),
                "budget: " + time(ring.budgetNanos())));
        keys.addAll(List.of(
                "interval: "
                        + (ring.intervalNanos().isPresent()
                                ? time(ring.intervalNanos().getAsLong())
                                : "none"),
                "when-busy: " + Keywords.of(ring.whenBusy()),
                "pinned: " + ring.pinned(),
                "readback: " + ring.readback(),
                "buffers: " + Keywords.of(ring.buffers()),
                "fault: " + Keywords.of(ring.fault())));
        ring.stageTimes()
                .ifPresent(times -> keys.add("stage-times: "
                        + braces(Stream.of(Stage.values())
                                .map(stage -> stage.lane() + ": " + time(times.nanos(stage)))
                                .toList())));
        streamKeys(ring).stream()
                .filter(key -> !streamKeys(RingSettings.DEFAULT).contains(key))
                .forEach(keys::add);
        lines.add("pipeline:");
        keys.forEach(key -> lines.add("  " + key));
    }

    /** These are written only where they are set, since the first release does not know them. */
    private static List<String> streamKeys(RingSettings ring) {
        return List.of(
                "chunks: " + ring.chunks(),
                "upload: " + Keywords.of(ring.upload()),
                "copy-engines: " + ring.copyEngines(),
                "display: " + ring.display().map(ScenarioWriter::display).orElse("none"));
    }

    static String display(DisplaySettings display) {
        return braces(List.of(
                "refresh: "
                        + BigDecimal.valueOf(display.hertz())
                                .stripTrailingZeros()
                                .toPlainString() + "Hz",
                "mode: " + Keywords.of(display.mode())));
    }

    private List<String> workload(WorkloadSpec workload) {
        String points = workload.points() instanceof WorkloadSpec.FromFile from
                ? path(from.file())
                : Counts.format(((WorkloadSpec.Generated) workload.points()).count())
                        .replace(',', '_');
        List<String> keys = new ArrayList<>(List.of("kernel: " + kernel(workload.kernel()), "points: " + points));
        workload.polygons().ifPresent(file -> keys.add("polygons: " + path(file)));
        List<String> columns = new ArrayList<>();
        workload.columns().x().ifPresent(name -> columns.add("x: " + quoted(name)));
        workload.columns().y().ifPresent(name -> columns.add("y: " + quoted(name)));
        workload.columns().name().ifPresent(name -> columns.add("name: " + quoted(name)));
        if (!columns.isEmpty()) {
            keys.add("columns: " + braces(columns));
        }
        return keys;
    }

    private String kernel(KernelChoice kernel) {
        return kernel instanceof OwnKernel own
                ? own.file().map(this::path).orElseGet(() -> block(own.text()))
                : Keywords.of((KernelKind) kernel);
    }

    private List<String> task(TaskSpec task) {
        GraphTask node = task.node();
        List<String> keys = new ArrayList<>(List.of(
                "name: " + quoted(node.name()),
                "device: "
                        + (node.kinds().size() > 1
                                ? "any"
                                : Keywords.of(node.kinds().iterator().next()))));
        boolean oneTime = Set.copyOf(node.expectedNanos().values()).size() == 1;
        keys.add(task.cluster()
                .map(cluster -> "cluster: " + braces(workload(cluster)))
                .orElse("time: "
                        + (oneTime
                                ? time(node.shortestNanos())
                                : braces(node.kinds().stream()
                                        .map(kind -> Keywords.of(kind) + ": " + time(node.nanosOn(kind)))
                                        .toList()))));
        if (node.need() instanceof GraphTask.FromPool own) {
            keys.add("memory: " + Sizes.exact(own.bytes()));
        } else if (node.need() instanceof GraphTask.Reserved shared) {
            keys.add("memory: " + quoted(shared.block()));
        }
        if (!node.after().isEmpty()) {
            keys.add("after: "
                    + node.after().stream().map(ScenarioWriter::quoted).toList());
        }
        addUnlessZero("priority", node.priority(), keys);
        addUnlessZero("fails", task.fails(), keys);
        addUnlessZero("retries", node.retries(), keys);
        return keys;
    }

    private static void addUnlessZero(String key, int value, List<String> keys) {
        if (value != 0) {
            keys.add(key + ": " + value);
        }
    }

    private static String braces(List<String> keys) {
        return "{" + String.join(", ", keys) + "}";
    }

    private static String time(long nanos) {
        return Times.typed(nanos);
    }

    /** The system takes ".." from where a folder really is, and not from a link to it. */
    private static Path inRealFolder(Path file) {
        Path whole = file.toAbsolutePath();
        try {
            return whole.resolveSibling("").toRealPath().resolve(String.valueOf(whole.getFileName()));
        } catch (IOException e) {
            return whole.normalize(); // a saved run's data files need not be there
        }
    }

    private String path(Path file) {
        String name = fileName.apply(file);
        return quoted(PLAINLY_A_FILE.matcher(name).matches() ? name : "./" + name);
    }

    static String quoted(String text) {
        if (text.matches("[\\p{L}\\d][\\p{L}\\d ()._-]*")) {
            return text;
        }
        if (!NEEDS_ESCAPE.matcher(text).find()) {
            // The reader strips a value, but takes one with nothing in it for missing.
            return "'" + (text.isEmpty() ? " " : text.replace("'", "''")) + "'";
        }
        return '"'
                + NEEDS_ESCAPE
                        .matcher(text.replace("\\", "\\\\").replace("\"", "\\\""))
                        .replaceAll(found -> "\\\\u"
                                + HexFormat.of().toHexDigits(found.group().charAt(0)))
                + '"';
    }
}
