package org.splitswap.run.scenario.yaml;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.base.Times;
import org.splitswap.run.scenario.PipelineSpec;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.geo.read.Columns;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;

/** Reads a scenario's {@code pipeline} section. */
final class PipelineReader {
    private PipelineReader() {}

    static PipelineSpec pipeline(YamlValue value, DataFolder folder) {
        YamlValue.Section keys = value.section(
                "kernel",
                "points",
                "polygons",
                "columns",
                "sets",
                "frames",
                "pan",
                "budget",
                "interval",
                "when-busy",
                "pinned",
                "readback",
                "buffers",
                "fault",
                "stage-times",
                "program",
                "chunks",
                "upload",
                "copy-engines",
                "display");
        WorkloadSpec workload = workload(keys, folder);
        RingSettings ring = ring(keys, folder);
        if (ring.program().isPresent()) {
            reviewBesideProgram(keys, ring);
            if (folder.mustExist()) { // a saved run opens whatever has become of the language
                ProgramReader.check(keys.require("program"), ring.program().get(), ring);
            }
        }
        return new PipelineSpec(workload, ring);
    }

    private static RingSettings ring(YamlValue.Section keys, DataFolder folder) {
        return RingSettings.DEFAULT.with(ring -> {
            ring.sets = keys.parse("sets", text -> Counts.parse(text, "buffer sets", 1, Limits.SETS))
                    .orElse(ring.sets);
            ring.frames = keys.parse("frames", text -> Counts.parse(text, "frames", 1, Limits.FRAMES))
                    .orElse(ring.frames);
            ring.pan = keys.parse("pan", PipelineReader::yesOrNo).orElse(ring.pan);
            ring.budgetNanos =
                    keys.parseNoting("budget", PipelineReader::positiveTime).orElse(ring.budgetNanos);
            ring.intervalNanos = keys.parseNoting(
                            "interval",
                            (text, notes) -> text.equalsIgnoreCase("none")
                                    ? OptionalLong.empty()
                                    : OptionalLong.of(positiveTime(text, notes)))
                    .orElse(ring.intervalNanos);
            ring.whenBusy = keys.parse("when-busy", text -> Keywords.parse(text, "value", RingSettings.WhenBusy.class))
                    .orElse(ring.whenBusy);
            ring.pinned = keys.parse("pinned", PipelineReader::yesOrNo).orElse(ring.pinned);
            ring.readback = keys.parse("readback", PipelineReader::yesOrNo).orElse(ring.readback);
            ring.buffers = keys.parse("buffers", text -> Keywords.parse(text, "value", RingSettings.Buffers.class))
                    .orElse(ring.buffers);
            ring.fault = keys.parse("fault", text -> Keywords.parse(text, "fault", Fault.class))
                    .orElse(ring.fault);
            ring.stageTimes = keys.get("stage-times").map(PipelineReader::stageTimes);
            ring.program = keys.get("program").map(program -> ProgramReader.read(program, folder));
            ring.chunks = keys.parse("chunks", text -> Counts.parse(text, "chunks", 1, Limits.CHUNKS))
                    .orElse(ring.chunks);
            ring.upload = keys.parse("upload", text -> Keywords.parse(text, "value", RingSettings.Upload.class))
                    .orElse(ring.upload);
            ring.copyEngines = keys.parse("copy-engines", text -> Counts.parse(text, "copy engines", 1, 2))
                    .orElse(ring.copyEngines);
            ring.display = keys.get("display").flatMap(DisplayReader::read);
        });
    }

    /** These keys only choose among the bundled loops, so a program takes their place. */
    private static void reviewBesideProgram(YamlValue.Section keys, RingSettings ring) {
        if (ring.fault() != Fault.NONE) {
            throw keys.require("fault")
                    .fault(
                            "a pipeline has a 'program' or a 'fault', not both: a fault is a program with a mistake in it");
        }
        RingSettings usual = RingSettings.DEFAULT;
        if (ring.buffers() != usual.buffers()) {
            keys.require("buffers")
                    .note("'buffers' has no effect here: the program decides where its buffers come from, and when.");
        }
        if (ring.whenBusy() != usual.whenBusy()) {
            keys.require("when-busy")
                    .note("'when-busy' has no effect here: the program decides whether to wait or to skip a frame.");
        }
        if (ring.upload() != usual.upload()) {
            keys.require("upload").note("'upload' has no effect here: the program decides when to upload.");
        }
    }

    private static WorkloadSpec workload(YamlValue.Section keys, DataFolder folder) {
        WorkloadSpec usual = WorkloadSpec.DEFAULT;
        return new WorkloadSpec(
                keys.get("kernel").map(value -> kernel(value, folder)).orElse(usual.kernel()),
                keys.parse("points", text -> points(text, folder)).orElse(usual.points()),
                keys.get("polygons")
                        .flatMap(value -> value.parse(text ->
                                text.equalsIgnoreCase("world") ? Optional.empty() : Optional.of(folder.find(text)))),
                keys.get("columns").map(PipelineReader::columns).orElse(Columns.USUAL));
    }

    /** A bundled kernel's name, a {@code .cl} file beside the scenario, or the text itself. */
    private static KernelChoice kernel(YamlValue value, DataFolder folder) {
        CodeValue code = new CodeValue(value, "kernel", KernelSource.ENDING);
        KernelChoice kernel = code.text()
                .<KernelChoice>map(OwnKernel::ofText)
                .orElseGet(() -> code.<KernelChoice>named(
                        folder,
                        Stream.of(KernelKind.values()).map(Keywords::of).toList(),
                        file -> new OwnKernel(Optional.of(file), CodeValue.textOf(file)),
                        name -> Keywords.parse(name, "kernel", KernelKind.class)));
        if (kernel instanceof OwnKernel own && folder.mustExist()) {
            try {
                own.function();
            } catch (SourceException e) {
                throw own.file().isPresent() ? e : code.placed(e, own.text());
            }
        }
        return kernel;
    }

    /** A task's {@code cluster}. It may run on a worker, as Java, so it takes only a bundled kernel. */
    static WorkloadSpec cluster(YamlValue value, DataFolder folder) {
        YamlValue.Section keys = value.section("kernel", "points", "polygons", "columns");
        WorkloadSpec workload = workload(keys, folder);
        if (workload.kernel() instanceof OwnKernel) {
            throw keys.require("kernel")
                    .fault(
                            "a task clusters with grid, polygons or polygons-brute; a kernel of your own needs a 'pipeline' or a 'launch'");
        }
        return workload;
    }

    private static WorkloadSpec.PointSource points(String text, DataFolder folder) {
        boolean meantAsCount = text.matches("[+-]?\\d[\\d,._'’\\h]*([eE]\\+?\\d+|[kKmM])?");
        return meantAsCount
                ? new WorkloadSpec.Generated(Counts.parse(text, "points", 1, Limits.POINTS))
                : new WorkloadSpec.FromFile(folder.find(text));
    }

    private static Columns columns(YamlValue value) {
        YamlValue.Section keys = value.section("x", "y", "name");
        return new Columns(
                keys.parse("x", text -> text), keys.parse("y", text -> text), keys.parse("name", text -> text));
    }

    private static StageTimes stageTimes(YamlValue value) {
        YamlValue.Section times =
                value.section(Stream.of(Stage.values()).map(Stage::lane).toArray(String[]::new));
        return StageTimes.of(
                stage -> stage == Stage.RENDER && times.get(stage.lane()).isEmpty()
                        ? 0L
                        : times.require(stage.lane()).parseNoting(Times::parse));
    }

    private static long positiveTime(String text, Consumer<String> notes) {
        long nanos = Times.parse(text, notes);
        if (nanos == 0) {
            throw new BadInputException("this time must be above 0");
        }
        return nanos;
    }

    static boolean yesOrNo(String text) {
        List<String> yesThenNo = List.of("true", "false", "yes", "no", "on", "off");
        return yesThenNo.indexOf(Keywords.match(text, "value", yesThenNo)) % 2 == 0;
    }
}
