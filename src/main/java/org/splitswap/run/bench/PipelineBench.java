package org.splitswap.run.bench;

import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;

/** Ordinary runs of a pipeline, with render and tracing on, and their labels checked. */
final class PipelineBench {
    private static final int GPU_FRAMES = 200;
    private static final int CPU_FRAMES = 24;

    /** A frame whose points stay on a GPU is ten times as short, so that many more take the same time. */
    private static final int RESIDENT_GPU_FRAMES = 2000;

    /** With more, the host's time for each command outweighs the shorter tail. */
    private static final int CHUNKS = 8;

    private final boolean onGpu;
    private final int points;
    private final Function<Scenario, Run> runner;
    private int runs;
    private long checkedLabels;
    private long wrongLabels;

    PipelineBench(DeviceInfo device, int points, Function<Scenario, Run> runner) {
        onGpu = device.kind() == DeviceInfo.Kind.GPU;
        this.points = points;
        this.runner = runner;
    }

    long periodNanos(int sets) {
        return period(run("sets: " + sets, onGpu ? GPU_FRAMES : CPU_FRAMES));
    }

    long residentPeriodNanos() {
        return period(run("upload: once, readback: false", onGpu ? RESIDENT_GPU_FRAMES : CPU_FRAMES));
    }

    /** The median frame, from its first upload to its last readback. With one set, no other frame is under way. */
    long chunkedNanos() {
        long[] frames = run("sets: 1, chunks: " + CHUNKS, onGpu ? GPU_FRAMES : CPU_FRAMES).timeline().lanes().stream()
                .flatMap(lane -> lane.work().spans().stream())
                .filter(span -> span.what() instanceof FrameStage work && work.stage() != Stage.RENDER)
                .collect(Collectors.groupingBy(span -> ((FrameStage) span.what()).frame()))
                .values()
                .stream()
                .mapToLong(spans -> spans.stream()
                                .mapToLong(Span::endNanos)
                                .max()
                                .orElseThrow()
                        - spans.stream().mapToLong(Span::startNanos).min().orElseThrow())
                .sorted()
                .toArray();
        return frames[frames.length / 2];
    }

    int runs() {
        return runs;
    }

    long checkedLabels() {
        return checkedLabels;
    }

    long wrongLabels() {
        return wrongLabels;
    }

    private Run run(String settings, int frames) {
        Run run = runner.apply(ScenarioReader.parse(
                "pipeline: {points: %s, frames: %s, %s}".formatted(points, frames, settings), Path.of("bench")));
        runs++;
        checkedLabels += run.map().orElseThrow().checkedLabels();
        wrongLabels += run.map().orElseThrow().wrongLabels();
        return run;
    }

    private static long period(Run run) {
        return run.timeline().stats().orElseThrow().periodNanos();
    }
}
