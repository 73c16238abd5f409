package org.splitswap.show.figure.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Times;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.map.MapFigure;
import org.splitswap.show.figure.map.Scan;
import org.splitswap.show.figure.paper.Legibility;

class DisplayFigureTest {
    private static final String QUICK = "stage-times: {upload: 1ms, compute: 2ms, readback: 1ms, render: 1ms}";
    private static final String SLOW = "stage-times: {upload: 5ms, compute: 5ms, readback: 5ms, render: 5ms}";

    @Test
    void eachRefreshHasItsLineAndASlowLoopRepeatsItsFrames() {
        Viewpoint viewpoint = LoopPictures.atEnd(shown("fifo", 2, 4, SLOW));
        TimelineGeometry geometry = LoopPictures.geometry(viewpoint);
        Figure figure = LoopPictures.timeline(viewpoint);

        assertThat(LoopPictures.lines(figure, pen -> pen.equals(Shape.Pen.solid(Palette.LIGHT.text(), 1.5))).stream()
                        .map(xy -> Math.round(geometry.axis().valueAt(xy[0]) * 600 / Times.SECOND))
                        .distinct())
                .startsWith(0L, 10L, 20L, 30L);
        assertThat(Legibility.texts(figure))
                .contains("Screen (simulated)", "B1 repeated")
                .doesNotContain("Frame gap");
        Legibility.check(figure, "fifo");
    }

    @Test
    void everyDroppedFrameIsMarked() {
        Run run = shown("mailbox", 3, 12, QUICK);

        assertThat(LoopPictures.timeline(LoopPictures.atEnd(run)).spots())
                .filteredOn(spot -> spot.tip().get().contains(" is dropped"))
                .isNotEmpty()
                .hasSameSizeAs(Runs.events(run, DisplayEvent.Drop.class));
    }

    @Test
    void theMapHasTheOlderFrameAboveATearAndTheNewerBelowIt() {
        Run run = shown("immediate", 2, 4, SLOW);
        int event = LoopPictures.first(
                run,
                one -> one instanceof DisplayEvent.Show show
                        && show.tears()
                        && show.replaces().isPresent());
        DisplayEvent.Show show = (DisplayEvent.Show) run.trace().get(event).event();
        Rect area = new Rect(0, 0, 600, 300 + MapFigure.CAPTION);
        Sketch sketch = new Sketch();
        new MapFigure(run.map().orElseThrow(), area, MapFigure.Zoom.WHOLE).draw(sketch, LoopPictures.at(run, event));
        Figure figure = sketch.finish(area.width(), area.height());
        ToDoubleFunction<Integer> nameY = frame -> figure.shapes().stream()
                .flatMap(
                        shape -> shape instanceof Shape.Text text && text.text().equals("frame " + frame)
                                ? Stream.of(text.baseline())
                                : Stream.empty())
                .findFirst()
                .orElseThrow();

        assertThat(LoopPictures.lines(figure, pen -> pen.colour().equals(Palette.LIGHT.alert())))
                .singleElement()
                .satisfies(xy -> assertThat((double) xy[1]).isCloseTo(300 * show.scanned(), within(0.01)));
        assertThat(nameY.applyAsDouble(show.frame() - 1)).isLessThan(nameY.applyAsDouble(show.frame()));
        assertThat(MapFigure.status(LoopPictures.at(run, event))).contains("simulated tear");
    }

    @Test
    void theBandsOfTheScreenAlwaysFillItInTheOrderOfTheFrames() {
        Run run = shown("immediate", 3, 40, QUICK);

        for (int cursor = LoopPictures.first(run, DisplayEvent.Show.class::isInstance);
                cursor <= run.trace().last();
                cursor++) {
            List<Scan.Band> bands = Scan.of(LoopPictures.at(run, cursor)).bands();
            assertThat(bands.stream()
                            .mapToDouble(band -> band.to() - band.from())
                            .sum())
                    .isCloseTo(1, within(1e-9));
            assertThat(bands.stream().map(Scan.Band::frame)).isSorted().doesNotHaveDuplicates();
        }
    }

    @Test
    void aCardSaysWhichFrameEachBufferHolds() {
        Run run = LoopPictures.run("frames: 6, program: buffer-by-buffer, " + Runs.TEXTBOOK_TIMES);
        int upload = LoopPictures.first(
                run,
                event -> event instanceof TaskEvent.Start start
                        && start.subject().name().equals("upload 2"));
        Sketch sketch = new Sketch();
        new SetsFigure(sketch, new Rect(0, 0, 600, SetsFigure.HEIGHT), LoopPictures.at(run, upload)).draw();

        assertThat(Legibility.texts(sketch.finish(600, SetsFigure.HEIGHT))).contains("input: 2", "output: 0");
    }

    @Test
    void anyIntHasANameAsALabel() {
        MapResult map = Runs.example("two-sets").map().orElseThrow();

        assertThat(IntStream.of(Integer.MIN_VALUE, Integer.MAX_VALUE).mapToObj(map::nameOf))
                .allMatch(name -> name.equals("outside") || name.contains("" + Integer.MAX_VALUE));
    }

    private static Run shown(String mode, int sets, int frames, String times) {
        return LoopPictures.run("program: swap-chain, sets: %s, frames: %s, display: {refresh: 60Hz, mode: %s}, %s"
                .formatted(sets, frames, mode, times));
    }
}
