package org.splitswap.figure;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.Times;
import org.splitswap.figure.Shape.Anchor;
import org.splitswap.figure.Shape.Pen;
import org.splitswap.narrate.Narrator;
import org.splitswap.narrate.Stalls;
import org.splitswap.pipeline.FrameStage;
import org.splitswap.pipeline.SetBlock;
import org.splitswap.pipeline.Stage;
import org.splitswap.run.Timeline;
import org.splitswap.sched.Subject;
import org.splitswap.sched.TaskEvent;
import org.splitswap.sched.Wait;
import org.splitswap.trace.Span;

/** What ran when on each lane, and why a lane stood idle. What has not yet happened is pale. */
public final class TimelineFigure {
    private final Sketch sketch;
    private final Look look;
    private final Palette palette;
    private final Timeline timeline;
    private final TimelineGeometry geometry;
    private final Axis axis;

    private TimelineFigure(Sketch sketch, Look look, TimelineGeometry geometry) {
        this.sketch = sketch;
        this.look = look;
        this.geometry = geometry;
        palette = look.palette();
        timeline = look.run().timeline();
        axis = geometry.axis();
    }

    public static void draw(Sketch sketch, Look look, TimelineGeometry geometry) {
        TimelineFigure figure = new TimelineFigure(sketch, look, geometry);
        Optional<RingRows> ring =
                look.run().ring().map(settings -> new RingRows(sketch, look, geometry, settings.budgetNanos()));
        Rulers.time(sketch, geometry.axis(), look.palette(), ring.flatMap(RingRows::deadlineLabel));
        IntStream.range(0, geometry.lanes()).forEach(figure::lane);
        ring.ifPresent(RingRows::draw);
        figure.cursor();
        if (geometry.overview().plot().height() > 0) {
            figure.overview();
        }
    }

    static String times(Span<?> span) {
        return "%s, from %s to %s"
                .formatted(Times.format(span.nanos()), Times.format(span.startNanos()), Times.format(span.endNanos()));
    }

    static void rowName(Sketch sketch, String name, Rect row, Colour colour) {
        sketch.text(
                name,
                row.x() - 9,
                row.centreY(),
                Anchor.END,
                new Typeface(Math.min(13, row.height() + 1), false),
                colour);
    }

    private void lane(int index) {
        Timeline.LaneSpans lane = timeline.lanes().get(index);
        Rect row = geometry.lane(index);
        String name = lane.name().substring(0, 1).toUpperCase(Locale.ROOT)
                + lane.name().substring(1);
        rowName(sketch, lane.name().equals(Stage.RENDER.lane()) ? name + " (host)" : name, row, palette.text());
        geometry.visible(lane.stalls()).forEach(stall -> stall(stall, row));
        geometry.visible(lane.work()).forEach(work -> work(work, row));
    }

    private void work(Span<Subject> span, Rect row) {
        FrameStage work = (FrameStage) span.what();
        Rect box = geometry.box(span, row);
        Colour fill = palette.faded(palette.series(work.set()), look.progressOf(span.startEvent()));
        String name = SetBlock.letter(work.set()) + work.frame();
        sketch.box(box, fill, null);
        sketch.label(
                box,
                Typeface.STRONG,
                fill.ink(),
                box.width() > 90 ? List.of(name + " · " + Times.format(span.nanos()), name) : List.of(name));
        if (look.selection().lights(work) || isCurrent(work)) {
            sketch.halo(box, palette.text());
        }
        sketch.spot(
                box,
                new Target.OfSpan(work, span.startEvent()),
                () -> "Frame %d's %s, in set %s\n%s"
                        .formatted(work.frame(), work.stage().lane(), SetBlock.letter(work.set()), times(span)));
    }

    private boolean isCurrent(Subject subject) {
        return look.event().orElse(null) instanceof TaskEvent event
                && !(event instanceof TaskEvent.Stall)
                && event.subject().equals(subject);
    }

    /** Waiting for a set is the stall that more sets cure, so it stands out. The others follow from it. */
    private void stall(Span<TaskEvent.Stall> span, Rect row) {
        Wait waited = span.what().waited();
        Rect box = axis.box(span.startNanos(), span.endNanos(), row).inset(1, 1);
        double presence = look.progressOf(span.startEvent());
        boolean scarce = waited.cause() != Wait.Cause.DEPENDENCY && waited.cause() != Wait.Cause.HOST;
        Colour ink = scarce ? palette.alert() : palette.muted();
        if (scarce) {
            sketch.hatch(box, palette.background().towards(ink, 0.16 + 0.3 * presence));
        } else {
            sketch.line(
                    new Pen(palette.faded(palette.line(), presence), 1, true),
                    box.x(),
                    box.centreY(),
                    box.right(),
                    box.centreY());
        }
        sketch.platedLabel(
                box.inset(4, 0),
                Typeface.SMALL,
                palette.faded(ink, 0.4 + 0.6 * presence),
                palette.background(),
                Stalls.labels(waited, geometry.sets()));
        if (span.startEvent() == look.cursor()) {
            sketch.halo(box, palette.alert());
        }
        sketch.spot(
                box,
                new Target.OfSpan(span.what().subject(), span.startEvent()),
                () -> new Narrator(look.run()).sentenceAt(span.startEvent()));
    }

    private void cursor() {
        if (look.position() < look.run().trace().last() && axis.range().contains(look.timeNanos())) {
            double x = axis.x(look.timeNanos());
            Rect plot = axis.plot();
            sketch.line(Pen.solid(palette.alert(), 2), x, plot.y() - 2, x, plot.bottom() + 2);
            sketch.triangle(palette.alert(), x - 5, plot.y() - 5, x + 5, plot.y() - 5, x, plot.y() + 2);
        }
    }

    private void overview() {
        Axis whole = geometry.overview();
        Rect strip = whole.plot();
        rowName(sketch, "Whole run", strip, palette.muted());
        sketch.box(strip, palette.wash(), null);
        double height = (strip.height() - 2) / geometry.lanes();
        for (int lane = 0; lane < geometry.lanes(); lane++) {
            Rect row = strip.band(strip.y() + 1 + lane * height, height);
            for (Span<Subject> span :
                    timeline.lanes().get(lane).work().visible(0, timeline.endNanos(), (long) (3 * whole.perPixel()))) {
                sketch.box(whole.box(span.startNanos(), span.endNanos() + whole.perPixel(), row), palette.line(), null);
            }
        }
        sketch.box(
                whole.box(axis.range().from(), axis.range().to() + whole.perPixel(), strip),
                null,
                Pen.solid(palette.series(0), 2));
        sketch.line(
                Pen.solid(palette.alert(), 2),
                whole.x(look.timeNanos()),
                strip.y(),
                whole.x(look.timeNanos()),
                strip.bottom());
    }
}
