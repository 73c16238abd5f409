package org.splitswap.show.figure.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.splitswap.show.figure.paper.Legibility.texts;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;
import org.splitswap.show.figure.paper.Poster;

class GraphFigureTest {
    /** The panel on a 1366 × 768 laptop. */
    private static final Rect PANEL = new Rect(0, 0, 490, 270);

    private static final int TASKS = 45;

    static Stream<Named<Run>> largeGraphs() {
        return Stream.of(
                Named.of("a chain", graph(task -> IntStream.of(task - 1))),
                Named.of("no edges", graph(task -> IntStream.empty())),
                Named.of(
                        "a fan out and in",
                        graph(task -> task == TASKS - 1 ? IntStream.range(1, task) : IntStream.of(0))),
                Named.of("a mesh", graph(task -> IntStream.of(task - 4, task - 7))));
    }

    @Test
    void aTaskShowsItsExpectedTimeUntilItIsDoneAndThenWhatItTook() {
        Run run = Runs.modelled(
                "{scheduler: {streams: 1, workers: 1}, tasks: [{name: a, device: gpu, time: 9ms}, {name: b, time: {gpu: 1ms, cpu: 4ms}}]}");
        assertThat(texts(poster(run, Trace.START).figure())).containsSequence("b", "≈1 ms", "pending");
        assertThat(texts(poster(run, run.trace().last()).figure())).containsSequence("b", "4 ms", "done");
    }

    @Test
    void aLessonCanLeaveOutTheCriticalPathUntilItHasAskedForIt() {
        Run run = Runs.example("policies");
        Viewpoint bare =
                new Viewpoint(run, Trace.START, Target.none(), Palette.LIGHT).hiding(Set.of(Detail.CRITICAL_PATH));
        assertThat(texts(poster(run, Trace.START).figure())).contains("Critical path:");
        assertThat(texts(new Poster(View.GRAPH, bare, Optional.empty()).figure()))
                .contains("Ready queue:")
                .doesNotContain("Critical path:");
    }

    @ParameterizedTest
    @MethodSource("largeGraphs")
    void anExportOfDozensOfTasksHasEveryNameAndTime(Run run) {
        for (double extraHeight : List.of(0.0, -1000.0)) {
            Figure figure = poster(run, Trace.START).figure(extraHeight);
            Legibility.check(figure, "the graph");
            assertThat(texts(figure))
                    .containsAll(IntStream.range(0, TASKS)
                            .mapToObj(task -> "stage-" + task)
                            .toList());
            assertThat(texts(figure))
                    .filteredOn(text -> text.startsWith("≈2.5 ms"))
                    .hasSize(TASKS);
        }
    }

    @ParameterizedTest
    @MethodSource("largeGraphs")
    @Tag("slow")
    void aSmallPanelMagnifiesUntilNamesCanBeReadAndCanShowAnyTask(Run run) {
        GraphGeometry whole = GraphGeometry.whole(
                PANEL, GraphLayout.of(run.tasks().orElseThrow().graph()));
        assertThat(draw(run, whole).spots()).hasSize(TASKS);
        for (int task = 0; task < TASKS; task++) {
            Figure figure = draw(run, whole.legible().showing(task));
            Legibility.check(figure, "task " + task);
            assertThat(texts(figure)).contains("stage-" + task);
        }
    }

    @Test
    void zoomingKeepsThePointUnderThePointerAndStopsAtTheWholeGraph() {
        GraphLayout layout = GraphLayout.of(
                graph(task -> IntStream.of(task - 6)).tasks().orElseThrow().graph());
        GraphGeometry whole = GraphGeometry.whole(PANEL, layout);
        Rect before = whole.box(layout.slots().get(20));
        GraphGeometry zoomed = whole.zoomed(1.5, before.centreX(), before.centreY());
        Rect after = zoomed.box(layout.slots().get(20));
        assertThat(after.width()).isCloseTo(1.5 * before.width(), within(1e-6));
        assertThat(after.centreX()).isCloseTo(before.centreX(), within(1e-6));
        assertThat(zoomed.panned(1e6, 1e6).sheet().x()).isEqualTo(PANEL.x());
        assertThat(zoomed.zoomed(0.01, 0, 0)).isEqualTo(whole);
    }

    @Test
    void aShortenedNameKeepsItsNumber() {
        assertThat(Sketch.briefName("convolution-37", new Rect(0, 0, 50, 20))).matches("c.*…37");
    }

    private static Run graph(IntFunction<IntStream> after) {
        return Runs.modelled("tasks: "
                + IntStream.range(0, TASKS)
                        .mapToObj(task -> "{name: stage-%s, time: 2.5ms, after: %s}"
                                .formatted(
                                        task,
                                        after.apply(task)
                                                .filter(before -> before >= 0 && before < task)
                                                .mapToObj(before -> "stage-" + before)
                                                .toList()))
                        .toList());
    }

    private static Poster poster(Run run, int cursor) {
        return new Poster(View.GRAPH, new Viewpoint(run, cursor, Target.none(), Palette.LIGHT), Optional.empty());
    }

    private static Figure draw(Run run, GraphGeometry geometry) {
        Sketch sketch = new Sketch();
        GraphFigure.draw(sketch, new Viewpoint(run, Trace.START, Target.none(), Palette.LIGHT), geometry);
        return sketch.finish(PANEL.width(), PANEL.height());
    }
}
