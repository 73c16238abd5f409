package org.splitswap.show;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.question.Prediction;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.store.RunFiles;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.code.AllocatorListing;
import org.splitswap.show.export.data.Report;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.AllocatorPictures;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.CommonSentences;

/** The same steps under each allocator, through all that a user can do with a run. */
@Tag("slow")
class EveryAllocatorTest {
    private static final String STEPS = """
            steps: [alloc A 3M, alloc B 100, reserve R 70K, 6 x alloc p 2500, alloc C 11M on 1, alloc D 900M, alloc D 5M,
              free p2, free p4, realloc A 1M, realloc B 9K, realloc A 6M, free C, defrag, alloc E 40M, empty-cache,
              alloc F 2G, free F, 'free A, B, D, E', empty-cache]
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> scenarios() {
        return Stream.of(
                        "pool: {size: 64M}\n" + STEPS,
                        "pool: {size: 60M, max-block: 32M, header: 8, align: 4, base: 1000, page: 4K, free-list: lifo, auto-defrag: 40%}\n"
                                + STEPS,
                        "pipeline: {points: 1000, frames: 3, buffers: pool-per-frame}",
                        "{pool: {size: 32M}, tasks: [{name: a, time: 1ms, memory: 12M}, {name: b, time: 2ms, memory: 13M}, {name: c, time: 1ms, memory: 14M}, {name: d, time: 1ms, memory: 1G}]}")
                .flatMap(yaml -> Stream.of(AllocatorKind.values()).map(kind -> Arguments.of(kind, yaml)));
    }

    @ParameterizedTest(name = "{0} {index}")
    @MethodSource("scenarios")
    void aRunIsNarratedDrawnAskedAboutAndKept(AllocatorKind kind, String yaml) {
        Run run = new Runner(Runs.NO_OPENCL)
                .run(Runs.scenario(yaml).withAllocator(kind), DeviceChoice.MODEL, Progress.NONE);
        Path file = folder.resolve("run.splitswap");
        RunFiles.write(SavedRun.fresh(run), file);
        Run reopened = RunSource.open(file, OptionalLong.empty(), Progress.NONE)
                .obtain(new Runner(Runs.NO_OPENCL), DeviceChoice.MODEL, Progress.NONE)
                .run();

        assertThat(report(reopened)).isEqualTo(report(run)).contains(kind.word());
        Narrator narrator = new Narrator(run);
        assertThat(IntStream.rangeClosed(0, run.steps()).mapToObj(narrator::stepSummary))
                .allMatch(caption -> caption.endsWith(".") && !caption.contains("  "));
        AllocatorListing listing = new AllocatorListing(kind);
        for (int index = 0; index < run.trace().size(); index++) {
            if (run.trace().get(index).event() instanceof PoolEvent event) {
                assertThat(narrator.sentenceAt(index)).endsWith(".");
                assertThat(listing.lineOf(run.trace(), index).isPresent())
                        .as("a line for %s", event)
                        .isEqualTo(CommonSentences.noChange(event, run.layout()).isEmpty());
                assertThat(shapes(run, index - 0.5)).isNotEmpty();
            }
        }
        assertThat(Prediction.after(run, Trace.START))
                .allMatch(question -> question.judge(question.rightAnswer()).right());
    }

    private static List<Shape> shapes(Run run, double position) {
        Sketch sketch = new Sketch();
        AllocatorPictures.of(run)
                .draw(
                        sketch,
                        new Rect(0, 0, 700, 220),
                        new Viewpoint(run, position, Target.none(), Palette.LIGHT),
                        Optional.empty());
        Figure figure = sketch.finish(700, 220);
        figure.spots().forEach(spot -> assertThat(spot.tip().get()).isNotBlank());
        return figure.shapes();
    }

    private static String report(Run run) {
        StringWriter text = new StringWriter();
        Report.write(run, new PrintWriter(text, true));
        return text.toString();
    }
}
