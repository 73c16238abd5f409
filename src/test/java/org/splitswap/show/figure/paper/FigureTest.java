package org.splitswap.show.figure.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.splitswap.show.figure.paper.Legibility.texts;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.figure.memory.PoolFigure;
import org.splitswap.show.figure.memory.PoolGeometry;
import org.splitswap.show.figure.timeline.TimelineGeometry;
import org.splitswap.show.narrate.EventType;

class FigureTest {
    private static final Rect AREA = new Rect(0, 0, 800, 300);

    @Test
    void newHalvesSlideDownInASplitAndUpInAMerge() {
        Run run = Runs.modelled("{pool: {size: 1M, min-block: 256K}, steps: [alloc A 512K, free A]}");
        Extent upperHalf = new Extent(512 * Sizes.K, 512 * Sizes.K);
        DoubleUnaryOperator height = position -> pool(run, position).spots().stream()
                .filter(spot -> spot.target().equals(new Target.OfExtent(upperHalf)))
                .findFirst()
                .orElseThrow()
                .rect()
                .y();
        int split = Runs.first(run, EventType.SPLIT);
        int merge = Runs.first(run, EventType.MERGE);

        assertThat(height.applyAsDouble(split - 0.7)).isLessThan(height.applyAsDouble(split - 0.3));
        assertThat(height.applyAsDouble(merge - 0.3)).isCloseTo(height.applyAsDouble(split - 0.7), within(1e-6));
    }

    @Test
    void theBuddyIsMarkedEvenWhenTheMergeIsRefused() {
        Run run = Runs.example("neighbours");
        assertThat(texts(pool(run, run.cursorAtStep(5)))).contains("buddy at 0 is in use: no merge", "@256K");
    }

    @Test
    void thePoolClosesInOnATinyBlock() {
        Run run = Runs.example("four-roots");
        assertThat(texts(pool(run, run.cursorAtStep(3)))).contains("Tiny", "zoomed 65,536×");
    }

    @Test
    void theTimelineNamesItsLanesStallsAndLateFrames() {
        Run run = Runs.example("two-sets");
        Figure figure =
                new Poster(View.TIMELINE, viewpoint(run, run.trace().last()), Optional.of(new Range(0, 30e6))).figure();

        assertThat(texts(figure))
                .contains(
                        "modelled",
                        "Upload",
                        "Render (host)",
                        "Set B",
                        "waits: both sets are in use",
                        "9 ms: over budget",
                        "10 ms");
    }

    @Test
    @Tag("slow")
    void aLongRunCostsWhatItsPixelsCost() {
        Run run = Runs.modelled("pipeline: {points: 1, kernel: grid, frames: 20000}");
        assertThat(new Poster(View.TIMELINE, viewpoint(run, 5), Optional.empty())
                        .figure()
                        .shapes())
                .hasSizeLessThan(20_000);
    }

    @ParameterizedTest
    @MethodSource("org.splitswap.run.scenario.yaml.Examples#names")
    @Tag("slow")
    void noTextOfAnyPosterIsClippedOrOverlapped(String name) {
        Run run = Runs.example(name);
        for (View view :
                Stream.of(View.values()).filter(view -> view.suits(run)).toList()) {
            for (int step : List.of(1, run.steps() / 2, run.steps())) {
                Figure figure = new Poster(view, viewpoint(run, run.cursorAtStep(step)), Optional.empty()).figure();
                Legibility.check(figure, view + " at step " + step);
            }
        }
    }

    private static Viewpoint viewpoint(Run run, double position) {
        return new Viewpoint(run, position, Target.none(), Palette.LIGHT);
    }

    private static Figure pool(Run run, double position) {
        Sketch sketch = new Sketch();
        PoolFigure.draw(
                sketch,
                AREA,
                viewpoint(run, position),
                PoolGeometry.of(AREA, viewpoint(run, position), Optional.empty()));
        return sketch.finish(AREA.width(), AREA.height());
    }

    @Test
    void aMovingBlockSlidesFromItsOldPlaceToItsNew() {
        Run run = Runs.example("defragment");
        int move = Runs.first(run, EventType.MOVE);
        assertThat(DoubleStream.of(0, 0.3, 0.7, 1)
                        .map(before -> pool(run, move - before).spots().stream()
                                .filter(spot -> spot.target() instanceof Target.OfBlock at
                                        && at.block().name().equals("G"))
                                .findFirst()
                                .orElseThrow()
                                .rect()
                                .x())
                        .boxed())
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void theGraphShowsStatesTheReadyQueueAndTheCriticalPath() {
        Run run = Runs.example("waiting-for-memory");
        assertThat(texts(new Poster(View.GRAPH, viewpoint(run, run.cursorAtStep(3)), Optional.empty()).figure()))
                .contains("running", "done", "Second (no memory), Scan (no memory)", "8 ms expected, by First → Join");
    }

    @Test
    void theChartGivesBothFormulasAtTheCursorAndExplainsThem() {
        Figure chart =
                new Poster(View.CHART, viewpoint(Runs.example("four-roots"), Trace.START), Optional.empty()).figure();
        assertThat(texts(chart)).containsSequence("External fragmentation", "75%", "Recoverable by compaction", "0%");
        assertThat(chart.spots())
                .hasSize(6)
                .anyMatch(spot -> spot.tip().get().contains("1 − largest free / total free"));
    }

    @Test
    void aFreeListThatDoesNotFitCountsTheRest() {
        Run run = Runs.example("defragment");
        assertThat(texts(pool(run, Runs.first(run, EventType.OUT_OF_MEMORY)))).contains("@64M +3");
    }

    @Test
    void theCursorStrikesThroughNoLabel() {
        Sketch sketch = new Sketch();
        sketch.text("waits", 100, 50, Shape.Anchor.MIDDLE, Typeface.BODY, Palette.LIGHT.text());
        sketch.upright(Shape.Pen.solid(Palette.LIGHT.alert(), 2), 100, 0, 100);
        sketch.upright(Shape.Pen.solid(Palette.LIGHT.alert(), 2), 130, 0, 100);

        assertThat(sketch.finish(200, 100).shapes())
                .filteredOn(Shape.Lines.class::isInstance)
                .map(shape -> ((Shape.Lines) shape).runs().get(0))
                .map(xy -> Math.round(xy[1]) + " to " + Math.round(xy[3]))
                .containsExactly("0 to 43", "57 to 100", "0 to 100");
    }

    @Test
    void aHiddenFutureKeepsNoRowForTroubleThatIsStillToCome() {
        ToDoubleFunction<String> laneHeight = example -> TimelineGeometry.of(
                        AREA,
                        new Viewpoint(Runs.example(example), 0, Target.none(), Palette.LIGHT, true, Marks.NONE),
                        new Range(0, 1e6),
                        true)
                .laneHeight();
        assertThat(laneHeight.applyAsDouble("shared-buffer")).isEqualTo(laneHeight.applyAsDouble("two-sets"));
    }
}
