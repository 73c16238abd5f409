package org.splitswap.show.figure.caching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.caching.RecordedRuns;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;

class CachePictureTest {
    /** As small as the window's pool panel gets. */
    private static final Rect AREA = new Rect(0, 0, 640, 176);

    private static Figure figure(Run run, double position, Optional<Range> chosen) {
        Sketch sketch = new Sketch();
        new CachePicture().draw(sketch, AREA, new Viewpoint(run, position, Target.none(), Palette.LIGHT), chosen);
        return sketch.finish(AREA.width(), AREA.height());
    }

    @Test
    void aFailureShowsWhyEachFreeBlockIsOfNoUse() {
        Run run = Runs.example("pytorch-loses");
        assertThat(Legibility.texts(figure(run, run.trace().last(), Optional.empty())))
                .contains(
                        "47M reserved but unallocated",
                        "52M reserved",
                        "Stream 1, large",
                        "free 30M, too small",
                        "free 17M, other stream");
    }

    @Test
    void aBlockGrowsAsItIsAllocatedAndShrinksAsItIsFreed() {
        Run run = Runs.example("pytorch-loses");
        DoubleUnaryOperator width = position -> figure(run, position, Optional.empty()).spots().stream()
                .filter(spot -> spot.target() instanceof Target.OfBlock)
                .mapToDouble(spot -> spot.rect().width())
                .sum();
        int allocated = run.cursorAtStep(1);
        assertThat(width.applyAsDouble(allocated - 0.5))
                .isEqualTo(width.applyAsDouble(allocated + 0.5))
                .isCloseTo(width.applyAsDouble(allocated) / 2, within(1.0));
    }

    @Test
    void thousandsOfSegmentsCostWhatThePixelsCostAndCanBeZoomedTo() {
        Run run = RecordedRuns.outOfMemory(5000);
        Figure whole = figure(run, run.trace().last(), Optional.empty());
        assertThat(whole.shapes()).hasSizeLessThan(4000);
        assertThat(Legibility.texts(whole)).contains("model.py:10");
        Figure zoomed = figure(
                run,
                run.trace().last(),
                Optional.of(
                        new Range(RecordedRuns.FAR + 3.1 * 4096 * Sizes.M, RecordedRuns.FAR + 3.2 * 4096 * Sizes.M)));
        assertThat(zoomed.spots())
                .anyMatch(spot ->
                        spot.tip().get().startsWith("t3: ") && spot.tip().get().contains("C:\\net\\model.py, line "));
    }

    @Test
    void noTextIsClippedOrOverlappedAtAnyEvent() {
        String streams = IntStream.range(0, 14)
                .mapToObj(stream -> "alloc b%d 1M on %d".formatted(stream, stream))
                .collect(Collectors.joining(", "));
        for (Run run : List.of(
                Runs.example("pytorch-wins"),
                Runs.example("pytorch-loses"),
                RecordedRuns.outOfMemory(5),
                RecordedRuns.outOfMemory(300),
                Runs.modelled("{pool: {allocator: pytorch, size: 1G}, steps: [%s]}".formatted(streams)))) {
            for (int cursor = Trace.START; cursor <= run.trace().last(); cursor++) {
                Legibility.check(
                        figure(run, cursor, Optional.empty()), run.layout().size() + " at " + cursor);
            }
        }
    }
}
