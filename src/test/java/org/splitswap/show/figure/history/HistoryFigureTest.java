package org.splitswap.show.figure.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.show.figure.paper.Legibility.texts;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;
import org.splitswap.show.figure.paper.PoolsPoster;

class HistoryFigureTest {
    private static final Rect AREA = new Rect(0, 0, 1000, 420);

    @Test
    void stallingsRowsAreTheTextbooks() {
        Run run = Runs.example("stallings");
        List<String> rows = rows(figure(run, run.trace().last()));
        assertThat(rows)
                .hasSize(12)
                .contains(
                        "start | free 1M",
                        "1 | alloc A 100K | A = 128K | free 128K | free 256K | free 512K",
                        "4 | alloc D 256K | A = 128K | C=64K | 64K | B = 256K | D = 256K | free 256K",
                        "7 | alloc E 75K | E = 128K | C=64K | 64K | free 256K | D = 256K | free 256K",
                        "9 | free E | free 512K | D = 256K | free 256K",
                        "10 | free D | free 1M");
    }

    @Test
    void itGrowsARowAtATimeAndNoRowMoves() {
        Run run = Runs.example("stallings");
        Figure whole = figure(run, run.trace().last());
        assertThat(rows(figure(run, Trace.START))).hasSize(2);
        for (int step = 1; step <= 10; step++) {
            Figure sofar = figure(run, run.cursorAtStep(step));
            assertThat(rows(sofar)).hasSize(step + 2);
            assertThat(whole.spots().stream().map(Figure.Spot::rect))
                    .containsAll(sofar.spots().stream().map(Figure.Spot::rect).toList());
        }
    }

    @Test
    void aNewRowSlidesDownDuringItsFirstEvent() {
        Run run = Runs.example("stallings");
        assertThat(DoubleStream.of(0.2, 0.5, 0.8, 1)
                        .mapToObj(share -> figure(run, run.cursorAtStep(2) + share).spots().stream()
                                .filter(spot -> spot.target() instanceof Target.OfBlock)
                                .mapToDouble(spot -> spot.rect().y())
                                .max()
                                .orElseThrow()))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aRefusalIsNamedButNotOneThatDefragmentingCured() {
        Run refused = Runs.example("five-holes");
        assertThat(texts(figure(refused, refused.trace().last()))).containsOnlyOnce("no room for D");
        assertThat(texts(figure(refused, refused.cursorAtStep(3)))).noneMatch(text -> text.contains("D"));
        Run cured = Runs.example("auto-defrag");
        assertThat(texts(figure(cured, cured.trace().last()))).noneMatch(text -> text.startsWith("no room"));
    }

    @ParameterizedTest
    @EnumSource(AllocatorKind.class)
    void everyAllocatorIsLegibleAtEveryEvent(AllocatorKind allocator) {
        Run run = Runs.modelled(
                "{pool: {size: 64M, allocator: %s}, steps: [alloc A 12M, alloc B 20M, alloc c 100, free A, alloc D 60M]}"
                        .formatted(allocator.word()));
        for (int cursor = Trace.START; cursor <= run.trace().last(); cursor++) {
            Legibility.check(figure(run, cursor), allocator + " at " + cursor);
        }
        assertThat(texts(figure(run, run.trace().last()))).contains("alloc B 20M", "no room for D");
    }

    @Test
    void aLongRunHasItsLatestRowsInFullAndTheRestAsStrips() {
        Run run = Runs.modelled(IntStream.range(0, 500)
                .mapToObj(block -> "alloc b%1$s 64K, free b%1$s".formatted(block))
                .collect(Collectors.joining(", ", "{pool: {size: 128K}, steps: [", "]}")));
        Figure figure = figure(run, run.trace().last());
        assertThat(texts(figure))
                .contains("0 to 987", "one in 50", "988", "1000", "free b499")
                .doesNotContain("987");
        assertThat(figure.shapes()).hasSizeLessThan(400);
        HistoryFigure history = HistoryFigure.of(viewpoint(run, run.trace().last()));
        assertThat(history.operationAt(AREA, 500, 7)).hasValue(50);
        assertThat(history.operationAt(AREA, 20, 125)).hasValue(988);
        assertThat(history.operationAt(AREA, 500, 125)).isEmpty();
        for (int step = 1; step < 60; step++) {
            Legibility.check(figure(run, run.cursorAtStep(step)), "step " + step);
        }
    }

    @Test
    void manySegmentsCostWhatTheirPixelsCost() {
        Run run = Runs.modelled(IntStream.range(0, 1500)
                .mapToObj("alloc b%s 12M"::formatted)
                .collect(Collectors.joining(", ", "{pool: {size: 32G, allocator: pytorch}, steps: [", "]}")));
        assertThat(figure(run, run.trace().last()).shapes()).hasSizeLessThan(5_000);
    }

    @Test
    void aComparisonHasAColumnForEachPool() {
        PoolComparison fits = PoolComparison.ofRuns(Stream.of("first-fit", "best-fit")
                .map(fit -> Runs.modelled(
                        "{pool: {allocator: %s, holes: [300K, 100K]}, steps: [alloc A 100K, alloc B 300K]}"
                                .formatted(fit)))
                .toList());
        Figure figure = new PoolsPoster(fits, 2, true, Palette.LIGHT).figure();
        Legibility.check(figure, "two fits");
        assertThat(texts(figure)).containsOnlyOnce("alloc B 300K", "no room", "B = 300K", "in use from the start");
    }

    /** The texts of each line, from left to right. The last line is the ruler. */
    private static List<String> rows(Figure figure) {
        Map<Long, List<Shape.Text>> lines = figure.shapes().stream()
                .filter(Shape.Text.class::isInstance)
                .map(Shape.Text.class::cast)
                .collect(Collectors.groupingBy(
                        text -> Math.round(text.baseline() - 0.36 * text.face().size() + 0.25),
                        TreeMap::new,
                        Collectors.toList()));
        return lines.values().stream()
                .map(line -> line.stream()
                        .sorted(Comparator.comparingDouble(Shape.Text::x))
                        .map(Shape.Text::text)
                        .collect(Collectors.joining(" | ")))
                .toList();
    }

    private static Viewpoint viewpoint(Run run, double position) {
        return new Viewpoint(run, position, Target.none(), Palette.LIGHT);
    }

    private static Figure figure(Run run, double position) {
        Sketch sketch = new Sketch();
        HistoryFigure figure = HistoryFigure.of(viewpoint(run, position));
        figure.draw(sketch, AREA, figure.history().usual());
        return sketch.finish(AREA.width(), AREA.height());
    }
}
