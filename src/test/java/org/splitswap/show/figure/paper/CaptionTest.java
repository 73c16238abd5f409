package org.splitswap.show.figure.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.show.figure.paper.Legibility.texts;

import java.text.Bidi;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Times;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.narrate.Narrator;

/** What a figure says in words is true of what it draws. */
class CaptionTest {
    private static final String TASK = "tasks: [{name: %s, time: 20ms}]";

    @Test
    void aSlideOfAStepSumsItUpAndASlideOfAnEventDoesNot() {
        Run run = Runs.modelled("{pool: {size: 64K, min-block: 4K}, steps: [alloc x 32K, alloc y 8K, free y]}");
        Narrator narrator = new Narrator(run);
        assertThat(words(new Poster(View.POOL, atEnd(run), Optional.empty())))
                .contains("Step 3: free y. " + narrator.stepSummary(3), "no further merge");
        assertThat(words(new Poster(View.POOL, atEnd(run).withByEvent(true), Optional.empty())))
                .contains(narrator.sentenceAt(run.trace().last()))
                .doesNotContain(narrator.stepSummary(3));
    }

    @Test
    void onlyARunThatTakesTimeHasABadge() {
        Run still = Runs.modelled("{pool: {size: 1M}, steps: [alloc x 32K]}");
        assertThat(texts(new Poster(View.POOL, atEnd(still), Optional.empty()).figure()))
                .doesNotContain("modelled");
        assertThat(texts(new Poster(View.POOL, atEnd(Runs.modelled(TASK.formatted("t"))), Optional.empty()).figure()))
                .contains("modelled");
    }

    @Test
    void aComparisonGivesEachLanesShareOfItsOwnRunAndEachRunsTime() {
        String tasks =
                "{title: %s, scheduler: {streams: 1, workers: 1}, tasks: [{name: a, device: gpu, time: 6ms}, {name: b, device: cpu, time: 2ms, after: [%s]}]}";
        Comparison comparison = Comparison.of(
                List.of(Runs.modelled(tasks.formatted("In turn", "a")), Runs.modelled(tasks.formatted("At once", ""))),
                "",
                Palette.LIGHT);
        assertThat(texts(comparison.figure()))
                .containsSequence("75%", "25%")
                .containsSequence("100%", "33%")
                .containsSequence("total time", "8 ms")
                .containsSequence("total time", "6 ms");
        assertThat(comparison.key()).doesNotContain("frame", "Only part");
        assertThat(comparison.in(Palette.LIGHT, Optional.of(new Range(0, 3e6))).key())
                .contains("Only part");
    }

    @Test
    void theTapeNeverReachesPastTheRunOrIntoAHiddenFuture() {
        Run run = Runs.modelled(TASK.formatted("t"));
        assertThat(words(new Poster(View.TIMELINE, taped(run, 5, 400), Optional.empty())))
                .contains("15 ms, from 5 ms to 20 ms")
                .doesNotContain("395");
        assertThat(taped(run, 30, 400).tape()).isEmpty();
        assertThat(atEnd(run).measurable(Times.SECOND)).isEqualTo(20 * Times.MILLISECOND);
        assertThat(new Viewpoint(run, 0, Target.none(), Palette.LIGHT, true, Marks.NONE).measurable(Times.SECOND))
                .isZero();
    }

    @Test
    void aTapeThatTheViewCutsHasNoArrowheadThere() {
        Viewpoint viewpoint = taped(Runs.modelled(TASK.formatted("t")), 5, 15);
        DoubleToLongFunction arrowheads =
                millis -> new Poster(View.TIMELINE, viewpoint, Optional.of(new Range(0, millis * 1e6)))
                        .figure().shapes().stream()
                                .filter(shape -> shape instanceof Shape.Lines lines && lines.fill() != null)
                                .count();
        assertThat(arrowheads.applyAsLong(10)).isEqualTo(arrowheads.applyAsLong(20) - 1);
    }

    @Test
    void aRightToLeftNameLeavesEveryLineAboutItLeftToRight() {
        Run run = Runs.modelled("tasks: [{name: שמור, time: 20ms, memory: 5K}]");
        for (View view : List.of(View.TIMELINE, View.POOL, View.GRAPH)) {
            List<String> lines = texts(new Poster(view, atEnd(run).at(run.cursorAtStep(1)), Optional.empty()).figure());
            assertThat(lines)
                    .filteredOn(line -> line.contains("שמור"))
                    .isNotEmpty()
                    .allSatisfy(line -> {
                        Bidi bidi = new Bidi(line, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT);
                        assertThat(bidi.baseIsLeftToRight()).isTrue();
                        assertThat(IntStream.range(0, line.length())
                                        .filter(at -> Character.isDigit(line.charAt(at)))
                                        .map(bidi::getLevelAt)
                                        .sum())
                                .as(line)
                                .isZero();
                    });
        }
    }

    private static Viewpoint atEnd(Run run) {
        return new Viewpoint(run, run.trace().last(), Target.none(), Palette.LIGHT);
    }

    private static Viewpoint taped(Run run, long fromMillis, long toMillis) {
        Marks marks = Marks.NONE.withMeasure(
                Optional.of(new Marks.Measure(fromMillis * Times.MILLISECOND, toMillis * Times.MILLISECOND)));
        return new Viewpoint(run, run.trace().last(), Target.none(), Palette.LIGHT, false, marks);
    }

    private static String words(Poster poster) {
        return String.join(" ", texts(poster.figure()));
    }
}
