package org.splitswap.run.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.device.DeviceOutcome;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.export.Style;
import org.splitswap.show.export.paint.Pixels;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Poster;
import org.splitswap.show.narrate.EventType;

class SavedRunTest {
    private static final Path KEPT = Path.of("src/test/resources/version-1");

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("org.splitswap.run.scenario.yaml.Examples#names")
    @Tag("slow")
    void everyExampleOpensAsItWasSaved(String name) {
        assertSurvives(Runs.example(name));
    }

    @Test
    @Tag("slow")
    void aLiveRunThatHasLostItsBeginningOpensToo() {
        Run whole = Runs.modelled("pipeline: {points: 50, frames: 60, buffers: pool-per-frame}");
        assertSurvives(Run.of(
                        whole.scenario(),
                        whole.device(),
                        whole.trace().keepingLast(600),
                        whole.map(),
                        Optional.empty(),
                        List.of("cut"))
                .withLoop(whole.loop()));
    }

    @Test
    void itNeedsNoneOfItsDataFiles() throws IOException {
        Path points = Files.writeString(folder.resolve("p.csv"), "x,y\n1,1\n3,3\n9,2\n");
        Path polygons = Files.writeString(folder.resolve("m.geojson"), """
            {"type": "Polygon", "coordinates": [[[0,0],[8,0],[8,8],[0,8]], [[2,2],[4,2],[4,4],[2,4]]]}""");
        Run run = new Runner(Runs.NO_OPENCL)
                .run(
                        ScenarioReader.parse(
                                "pipeline: {points: p.csv, polygons: m.geojson}", folder.resolve("s.yaml")),
                        DeviceChoice.MODEL,
                        Progress.NONE);
        Files.delete(points);
        Files.delete(polygons);
        assertSurvives(run);
    }

    /** These files were written by the release that brought each version, and are never written again. */
    @Test
    void filesOfVersionOneOpenWhole() throws IOException {
        assertThat(reopened(KEPT).stream()
                        .flatMap(run -> Runs.entries(run).stream())
                        .map(entry -> EventType.of(entry.event())))
                .hasSameElementsAs(Stream.concat(
                                Stream.of(
                                        EventType.ROUND_UP,
                                        EventType.SPLIT,
                                        EventType.ALLOCATE,
                                        EventType.OUT_OF_MEMORY,
                                        EventType.FREE,
                                        EventType.NOTHING_TO_FREE,
                                        EventType.BUDDY_TEST,
                                        EventType.MERGE,
                                        EventType.RESIZE,
                                        EventType.DEFRAG,
                                        EventType.MOVE),
                                EnumSet.range(EventType.READY, EventType.UNMAP).stream()
                                        .filter(type -> type != EventType.CANCEL))
                        .toList());
        SavedRun torn = RunFiles.read(KEPT.resolve("torn.splitswap"), Progress.NONE);
        MapResult map = torn.run().map().orElseThrow();
        assertThat(torn.marks().notes()).containsValue("A note");
        // Labels are stored as differences from the bundled map and points, so those must not change either.
        assertThat(List.of(map.wrongLabels(), (long)
                        Arrays.hashCode(map.sample().expected(Pan.NONE).array())))
                .containsExactly(205L, -619706073L);
    }

    @Test
    void aTruncatedANewerAndAStrangeFileEachGetTheirMessage() throws IOException {
        byte[] whole = Files.readAllBytes(KEPT.resolve("torn.splitswap"));
        for (int length : List.of(0, 5, whole.length / 2, whole.length - 3)) {
            assertRefused(Arrays.copyOf(whole, length), "cut short");
        }
        whole[whole.length - 6] ^= 1;
        assertRefused(whole, "damaged");
        assertRefused("pool: {size: 1M}".getBytes(UTF_8), "not a saved run");
        ByteArrayOutputStream newer = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(newer)) {
            out.write("{\"format\": \"splitswap-run\", \"version\": 5}".getBytes(UTF_8));
        }
        assertRefused(newer.toByteArray(), "saved by a newer SplitSwap, in format version 5");
    }

    @Test
    @Tag("slow")
    void theRecordingsAreFromAGpuAndShowWhatTheyAreFor() {
        Function<String, Run> run = name -> Recordings.load("gpu-" + name).run();
        Function<String, Stream<Long>> gaps =
                name -> run.apply(name).timeline().gaps().spans().stream().map(Span::nanos);
        assertThat(Recordings.names()).allSatisfy(name -> {
            Run recorded = Recordings.load(name).run();
            assertThat(recorded.device().kind()).isEqualTo(DeviceInfo.Kind.GPU);
            assertThat(recorded.scenario()).isEqualTo(Recordings.scenario(name));
        });
        assertThat(Stream.of("shared-buffer", "double-map", "no-backpressure", "stale-hit-test")
                        .map(run))
                .noneMatch(faulty -> faulty.timeline().incidents().spans().isEmpty());
        ToLongFunction<String> period =
                name -> run.apply(name).timeline().stats().orElseThrow().periodNanos();
        assertThat(Stream.of("chunks", "buffer-by-buffer"))
                .allMatch(name -> period.applyAsLong(name) < period.applyAsLong("one-set"));
        assertThat(Stream.of("picture", "resident", "two-sets", "one-set").mapToLong(period))
                .isSorted()
                .doesNotHaveDuplicates();
        long budget = run.apply("heavy-one-set").ring().orElseThrow().budgetNanos();
        assertThat(gaps.apply("heavy-one-set")).allMatch(gap -> gap > budget);
        assertThat(gaps.apply("heavy-two-sets")).allMatch(gap -> gap <= budget);
    }

    /** The runs of a folder, each of which is written again as it was, version and all. */
    private List<Run> reopened(Path kept) throws IOException {
        List<Run> runs = new ArrayList<>();
        Path again = folder.resolve("again.splitswap");
        try (DirectoryStream<Path> files = Files.newDirectoryStream(kept, "*.splitswap")) {
            for (Path file : files) {
                SavedRun saved = RunFiles.read(file, Progress.NONE);
                RunFiles.write(saved, again);
                assertThat(json(again).without("scenario").equals(json(file).without("scenario")))
                        .as("%s", file)
                        .isTrue();
                runs.add(saved.run());
            }
        }
        return runs;
    }

    private void assertSurvives(Run run) {
        Marks marks = Marks.NONE
                .withNote(
                        run.trace().next(Trace.START, EventType.START::matches).orElse(0), "<b>&\"=1+1")
                .withMeasure(Optional.of(new Marks.Measure(1, 5000)));
        Path file = folder.resolve("run.splitswap");
        RunFiles.write(new SavedRun(run, marks, 7), file);
        SavedRun opened = RunFiles.read(file, Progress.NONE);
        assertThat(List.of(opened.marks(), opened.cursor(), opened.run().notes(), Runs.entries(opened.run())))
                .isEqualTo(List.of(marks, 7, run.notes(), Runs.entries(run)));
        for (View view :
                Stream.of(View.values()).filter(view -> view.suits(run)).toList()) {
            assertThat(picture(opened.run(), view)).as("%s", view).isEqualTo(picture(run, view));
        }
    }

    private static Pixels picture(Run run, View view) {
        return Style.USUAL
                .page(new Poster(
                        view,
                        new Viewpoint(run, run.trace().size() / 2, Target.none(), Palette.LIGHT),
                        Optional.empty()))
                .pixels(500);
    }

    @Test
    void filesOfVersionTwoOpenWhole() throws IOException {
        List<Run> runs = reopened(KEPT.resolveSibling("version-2"));
        List<Event> events = runs.stream()
                .flatMap(run -> Runs.entries(run).stream())
                .map(Entry::event)
                .toList();

        assertThat(runs).allMatch(run -> run.loop().isPresent());
        assertThat(LoopSchema.EVENTS).allMatch(schema -> events.stream().anyMatch(schema.type()::isInstance));
        assertThat(events.stream().filter(Hazard.class::isInstance).map(event -> ((Hazard) event).kind()))
                .containsOnly(Hazard.Kind.values());
        assertThat(events.stream()
                        .filter(TaskEvent.Start.class::isInstance)
                        .map(event -> ((TaskEvent.Start) event).waited().cause()))
                .contains(Wait.Cause.QUEUE, Wait.Cause.ENGINE, Wait.Cause.HOST_WAIT, Wait.Cause.DISPLAY);
        assertThat(runs)
                .anyMatch(run -> run.trace().stateAt(Trace.START).ring().sets().stream()
                        .anyMatch(set -> set.frames().size() > 1));
    }

    @Test
    void filesOfVersionThreeOpenWhole() throws IOException {
        List<Run> runs = reopened(KEPT.resolveSibling("version-3"));
        List<Event> events = runs.stream()
                .flatMap(run -> Runs.entries(run).stream())
                .map(Entry::event)
                .toList();

        assertThat(runs).allMatch(run -> RunSchema.version(run) == 3);
        assertThat(runs.stream().map(run -> run.layout().allocator())).containsOnly(AllocatorKind.values());
        assertThat(events)
                .hasAtLeastOneElementOfType(PoolEvent.AlreadyAllocated.class)
                .hasAtLeastOneElementOfType(PoolEvent.NotOffered.class);
    }

    @Test
    void filesOfVersionFourOpenWhole() throws IOException {
        List<Run> runs = reopened(KEPT.resolveSibling("version-4"));
        List<Event> events = runs.stream()
                .flatMap(run -> Runs.entries(run).stream())
                .map(Entry::event)
                .toList();

        assertThat(runs)
                .allMatch(run -> RunSchema.version(run) == 4)
                .anyMatch(run -> run.map().flatMap(MapResult::own).isPresent())
                .anyMatch(run -> run.launch().flatMap(LaunchRun::device).orElse(null) instanceof DeviceOutcome.Ran)
                .anyMatch(
                        run -> run.launch().flatMap(LaunchRun::device).orElse(null) instanceof DeviceOutcome.Withheld);
        assertThat(WarpSchema.EVENTS).allMatch(schema -> events.stream().anyMatch(schema.type()::isInstance));
        // The stored words of these constants are their names, so the files hold each of them.
        List<WarpEvent.Statement> statements = events.stream()
                .filter(WarpEvent.Statement.class::isInstance)
                .map(WarpEvent.Statement.class::cast)
                .toList();
        assertThat(statements.stream().map(WarpEvent.Statement::kind)).containsOnly(StatementKind.values());
        assertThat(statements.stream()
                        .flatMap(statement -> statement.waiting().stream())
                        .map(Waiting::reason))
                .containsAll(EnumSet.complementOf(EnumSet.of(Waiting.Reason.AT_BARRIER)));
        assertThat(runs.stream()
                        .flatMap(run -> run.launch().stream())
                        .flatMap(launch -> launch.result().problems().stream())
                        .map(Problem::kind))
                .containsOnly(Problem.Kind.values());
    }

    @ParameterizedTest
    @CsvSource({"stallings, 1", "failures, 1", "two-sets, 2", "reduction, 4"})
    void aRunThatVersionOneCanHoldStaysVersionOne(String example, int version) throws IOException {
        Path file = folder.resolve("run.splitswap");
        RunFiles.write(SavedRun.fresh(Runs.example(example)), file);

        assertThat(json(file).get("version").intValue()).isEqualTo(version);
    }

    private void assertRefused(byte[] content, String message) throws IOException {
        Path file = Files.write(folder.resolve("bad.splitswap"), content);
        assertThatThrownBy(() -> RunFiles.read(file, Progress.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static ObjectNode json(Path file) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return (ObjectNode) new ObjectMapper().readTree(in);
        }
    }
}
