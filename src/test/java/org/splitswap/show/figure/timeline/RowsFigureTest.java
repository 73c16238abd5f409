package org.splitswap.show.figure.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;

class RowsFigureTest {
    private static final String CHUNKED =
            "frames: 1, sets: 1, program: stage-by-stage, stage-times: {upload: 4ms, compute: 4ms, readback: 4ms, render: 1ms}, ";
    private static final String NO_RENDER = """
        void host(void) {
            queue only = new_queue();
            buffer in = new_input(), out = new_output();
            for (int f = 0; f < FRAMES; f++) {
                upload(only, f, in);
                wait(compute(only, f, in, out));
            }
        }
        """;

    private final Run chunks = LoopPictures.run(CHUNKED + "chunks: 4, copy-engines: 1");

    @Test
    void eachArrangementNamesItsRows() {
        assertThat(names(by(chunks, Rows.STAGE))).containsExactly("Upload", "Compute", "Readback", "Render (host)");
        assertThat(names(by(chunks, Rows.QUEUE))).containsExactly("q[0]", "q[1]", "q[2]", "q[3]", "Render (host)");
        assertThat(names(by(chunks, Rows.ENGINE))).containsExactly("Copy engine", "Compute engine", "Render (host)");
        assertThat(names(by(Runs.example("two-sets"), Rows.ENGINE)))
                .containsExactly("Upload engine", "Compute engine", "Readback engine", "Render (host)");
    }

    @Test
    void onlyAStageThatIsSpreadOverAFewQueuesOpensByQueue() {
        assertThat(Stream.of(chunks, Runs.example("two-sets"), LoopPictures.run(CHUNKED + "chunks: 64"))
                        .map(run -> LaneRows.of(LoopPictures.atEnd(run)).by()))
                .containsExactly(Rows.QUEUE, Rows.STAGE, Rows.STAGE);
    }

    @Test
    void aSpanNamesItsStageWhereItsRowDoesNot() {
        assertThat(LoopPictures.texts(by(chunks, Rows.STAGE)))
                .noneMatch(text -> text.startsWith("upload A"))
                .anyMatch(text -> text.startsWith("A0.2"));
        assertThat(LoopPictures.texts(by(chunks, Rows.ENGINE)))
                .anyMatch(text -> text.startsWith("upload A0.2"))
                .anyMatch(text -> text.matches("(readback|R) A0.2.*"));
    }

    @Test
    void aQueueSaysWhyItIsIdle() {
        assertThat(LaneRows.of(by(chunks, Rows.QUEUE))
                        .all()
                        .get(3)
                        .idle()
                        .spans()
                        .get(0))
                .extracting(Span::startNanos, Span::endNanos)
                .containsExactly(0L, 3 * Times.MILLISECOND);
        assertThat(LoopPictures.texts(by(chunks, Rows.QUEUE))).contains("waits for the engine");
    }

    @ParameterizedTest
    @EnumSource(Rows.class)
    void aNoteAndTheSelectionStayOnTheirCommand(Rows rows) {
        Figure.Spot spot = LoopPictures.spot(by(chunks, rows), "compute 0.2");
        int event = ((Target.OfSpan) spot.target()).event();
        Figure figure = LoopPictures.timeline(new Viewpoint(
                        chunks,
                        chunks.trace().last(),
                        spot.target(),
                        Palette.LIGHT,
                        false,
                        Marks.NONE.withNote(event, "Here"))
                .withRows(Optional.of(rows)));

        assertThat(figure.spotAt(spot.rect().x(), spot.rect().y())
                        .orElseThrow()
                        .tip()
                        .get())
                .isEqualTo("Here");
        assertThat(figure.shapes().stream()
                        .flatMap(shape -> shape instanceof Shape.Box box
                                        && Shape.Pen.solid(Palette.LIGHT.text(), 2.5)
                                                .equals(box.pen())
                                ? Stream.of(box.rect())
                                : Stream.empty()))
                .containsExactly(spot.rect().inset(-1, -1));
    }

    @ParameterizedTest
    @EnumSource(Rows.class)
    void sixtyFourQueuesFitASmallWindowAndEachCommandCanBePointedAt(Rows rows) {
        Viewpoint viewpoint = by(LoopPictures.run(CHUNKED + "chunks: 64"), rows);
        Rect area = new Rect(
                0, 0, 1000, TimelineGeometry.leastHeight(viewpoint.run().timeline()));
        TimelineGeometry geometry = TimelineGeometry.of(area, viewpoint, TimelineGeometry.opening(viewpoint), true);
        Figure figure = LoopPictures.timeline(viewpoint, geometry);

        Legibility.check(figure, "by " + rows);
        assertThat(geometry.overview().plot().bottom()).isLessThanOrEqualTo(area.bottom());
        assertThat(figure.spots().stream().map(spot -> spot.tip().get()).filter(tip -> tip.startsWith("Frame 0's")))
                .hasSize(3 * 64 + 1);
    }

    @Test
    void aLoopThatNeverRendersHasNoEmptyRowsAndOpensOnItsFirstFrames() {
        Viewpoint viewpoint = LoopPictures.atEnd(LoopPictures.program(NO_RENDER, "frames: 100"));

        assertThat(LoopPictures.texts(viewpoint))
                .contains("Upload", "Compute", "Host loop")
                .doesNotContain("Readback", "Render (host)", "Frame gap", "Set A");
        assertThat(TimelineGeometry.opening(viewpoint).to() / Times.MILLISECOND).isBetween(6 * 8.0, 7 * 8.0);
    }

    @Test
    void arrowsFollowTheWaitLists() {
        Run run = LoopPictures.run("frames: 3, program: buffer-by-buffer, " + Runs.TEXTBOOK_TIMES);
        Viewpoint viewpoint = LoopPictures.atEnd(run);
        Rect earlier = LoopPictures.spot(viewpoint, "render 0").rect();
        Rect later = LoopPictures.spot(viewpoint, "readback 2").rect();

        assertThat(LoopPictures.lines(
                        LoopPictures.timeline(viewpoint),
                        pen -> pen.equals(Shape.Pen.solid(Palette.LIGHT.muted(), 1.3))))
                .hasSize(3 * 3 + 2)
                .anyMatch(xy -> earlier.contains(xy[0], xy[1]) && Math.abs(xy[4] - later.x()) < 5);
    }

    @Test
    void theHostsRowSaysWhatItIsBlockedOnAndWhenItAllocates() {
        assertThat(LoopPictures.texts(LoopPictures.atEnd(LoopPictures.run("frames: 3, " + Runs.TEXTBOOK_TIMES))))
                .contains("blocked until render 0 ends");
        assertThat(LoopPictures.timeline(LoopPictures.atEnd(LoopPictures.run("frames: 3, buffers: driver-per-frame")))
                        .spots())
                .filteredOn(spot -> spot.tip().get().startsWith("The host allocates"))
                .hasSize(3);
    }

    @Test
    void theDriversTimeIsNotDrawnAsUploadToo() {
        Run run = Runs.modelled("pipeline: {frames: 1, sets: 1, points: 200_000, buffers: driver-per-frame}");
        assertThat(LoopPictures.texts(LoopPictures.atEnd(run))).contains("A0 · 410 µs", "allocates · 610 µs");
    }

    private static Viewpoint by(Run run, Rows rows) {
        return LoopPictures.atEnd(run).withRows(Optional.of(rows));
    }

    private static Stream<String> names(Viewpoint viewpoint) {
        return LaneRows.of(viewpoint).all().stream().map(LaneRows.Row::name);
    }
}
