package org.splitswap.show.figure.fit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.AllocatorPictures;
import org.splitswap.show.figure.paper.Legibility;

class FitPictureTest {
    /** As small as the window's pool panel gets. */
    private static final Rect AREA = new Rect(0, 0, 640, 176);

    private static Figure figure(Run run, double position) {
        Sketch sketch = new Sketch();
        AllocatorPictures.of(run)
                .draw(sketch, AREA, new Viewpoint(run, position, Target.none(), Palette.LIGHT), Optional.empty());
        return sketch.finish(AREA.width(), AREA.height());
    }

    private static List<String> texts(Run run, double position) {
        return Legibility.texts(figure(run, position));
    }

    @Test
    void theEndOfAStepStillShowsWhyEachHoleWasPassedOver() {
        Run run = Runs.example("best-fit-wins");
        assertThat(texts(run, run.cursorAtStep(1)))
                .containsSubsequence(
                        "too small", "looser fit", "too small", "88K", "was 300K", "looser fit", "A needs 212K");
    }

    @Test
    void theSearchMarksEachHoleAsItGetsThere() {
        Run run = Runs.example("five-holes");
        int search = run.cursorAtStep(2) - 1;
        assertThat(DoubleStream.of(0.9, 0.5, 0)
                        .mapToInt(left -> Collections.frequency(texts(run, search - left), "too small"))
                        .toArray())
                .containsExactly(1, 3, 4);
    }

    @Test
    void theListIsInItsOwnOrderAndAHoleThatIsUsedUpKeepsItsBox() {
        Run run = Runs.modelled(
                "{pool: {allocator: first-fit, size: 100, base: 1000, free-list: lifo}, steps: [alloc A 10, alloc B 20, alloc C 30, alloc D 5, free A, free C, alloc E 10]}");
        assertThat(texts(run, run.cursorAtStep(6))).containsSubsequence("at 1030", "at 1000", "at 1065");
        assertThat(texts(run, run.cursorAtStep(7))).containsSubsequence("at 1040", "was 30 B");
        Run exact = Runs.example("first-fit-wins");
        assertThat(texts(exact, exact.cursorAtStep(2))).containsSubsequence("too small", "used up", "was 150K");
    }

    @Test
    void aLongListIsCutDownToWhereTheSearchStartsAndEnds() {
        Run run = Runs.modelled(
                "{pool: {allocator: first-fit, size: 4100, coalesce: false}, steps: [2000 x alloc p 2, 2000 x free p, alloc A 50]}");
        Figure figure = figure(run, run.trace().last());
        assertThat(Legibility.texts(figure))
                .contains("at 0", "was 100 B", "2,001 holes")
                .anyMatch(text -> text.matches("1,99\\d more"));
        assertThat(figure.shapes()).hasSizeLessThan(600);
    }

    @Test
    void anArenaShowsItsPointerAndWhatItCannotReuse() {
        Run run = Runs.example("arena-loses");
        assertThat(texts(run, run.cursorAtStep(8)))
                .contains("pointer at 960K", "free 900K", "not reusable until a reset");
        assertThat(texts(run, run.cursorAtStep(9))).contains("pointer at 0", "all free: reset");
    }

    @ParameterizedTest
    @ValueSource(strings = {"five-holes", "first-fit-loses", "next-fit-wins", "best-fit-wins", "arena-wins"})
    void noTextIsClippedOrOverlappedAtAnyEvent(String name) {
        Run run = Runs.example(name);
        for (int cursor = Trace.START; cursor <= run.trace().last(); cursor++) {
            Legibility.check(figure(run, cursor), name + " at " + cursor);
        }
    }
}
