package org.splitswap.show.figure.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.runtime.sched.TaskState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Rulers;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.Stalls;

/** What ran when on each lane, and why a lane stood idle. What has not yet happened is pale. */
public final class TimelineFigure {
    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final Timeline timeline;
    private final TimelineGeometry geometry;
    private final Axis axis;
    private final GraphState end;

    private TimelineFigure(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.geometry = geometry;
        palette = viewpoint.palette();
        timeline = viewpoint.run().timeline();
        axis = geometry.axis();
        end = viewpoint.run().end().graph();
    }

    public static void draw(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
        TimelineFigure figure = new TimelineFigure(sketch, viewpoint, geometry);
        Optional<RingRows> ring = viewpoint
                .run()
                .ring()
                .map(settings -> new RingRows(sketch, viewpoint, geometry, settings.budgetNanos()));
        MarkOverlay marks = new MarkOverlay(sketch, viewpoint, geometry);
        Rulers.time(
                sketch,
                geometry.axis(),
                viewpoint.palette(),
                marks.rulerTaken().or(() -> ring.flatMap(RingRows::deadlineLabel)));
        IntStream.range(0, geometry.lanes()).forEach(figure::lane);
        ring.ifPresent(RingRows::draw);
        viewpoint.run().tasks().ifPresent(tasks -> new DependencyArrows(sketch, viewpoint, geometry, tasks).draw());
        figure.cursor();
        marks.draw();
        if (geometry.overview().plot().height() > 0) {
            figure.overview();
        }
    }

    /** The lanes alone, with no ruler and no cursor. */
    public static void drawLanes(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
        IntStream.range(0, geometry.lanes()).forEach(new TimelineFigure(sketch, viewpoint, geometry)::lane);
    }

    static String times(Span<?> span, Viewpoint viewpoint) {
        return viewpoint.conceals(span)
                ? "Under way since " + Times.format(span.startNanos())
                : new Marks.Measure(span.startNanos(), span.endNanos()).words();
    }

    public static void rowName(Sketch sketch, String name, Rect row, Colour colour) {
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
        rowName(
                sketch,
                lane.stage().orElse(null) == Stage.RENDER && geometry.setHeight() > 0 ? name + " (host)" : name,
                row,
                palette.text());
        if (TimelineGeometry.isCrowded(lane.work(), axis)) {
            BusyBand.draw(sketch, viewpoint, lane.work(), new Axis(axis.range(), row), palette.muted());
            return;
        }
        geometry.visible(lane.stalls()).forEach(stall -> stall(stall, row));
        geometry.visible(lane.work()).forEach(work -> work(work, row));
    }

    private void work(Span<Subject> span, Rect row) {
        Subject subject = span.what();
        Rect box = geometry.box(span, row);
        Colour colour = subject instanceof FrameStage work
                ? palette.series(work.set())
                : viewpoint.colourOf(subject.blockName().orElse(subject.name()), span.startEvent());
        Colour fill = palette.faded(colour, viewpoint.progressOf(span.startEvent()));
        String name = subject instanceof FrameStage work
                ? SetBlock.letter(work.set()) + work.frame()
                : subject instanceof BlockCopy copy ? copy.copy().name() : subject.name();
        List<String> wordings =
                new ArrayList<>(subject instanceof FrameStage ? List.of(name) : Sketch.nameWordings(name, box));
        boolean failed = hasFailed(span);
        if (failed || (box.width() > 90 && !viewpoint.conceals(span))) {
            wordings.add(0, RightToLeft.isolate(name) + (failed ? " failed" : " · " + Times.format(span.nanos())));
        }
        sketch.box(box, fill, failed ? Pen.solid(palette.alert(), 2) : null);
        if (failed) {
            sketch.hatch(box, fill.ink());
        }
        sketch.platedLabel(box, Typeface.STRONG, fill.ink(), fill, wordings);
        if (viewpoint.selection().lights(subject) || viewpoint.isAbout(subject)) {
            sketch.halo(box, palette.text());
        }
        sketch.spot(
                box,
                new Target.OfSpan(subject, span.startEvent()),
                () -> describe(subject) + "\n" + times(span, viewpoint));
    }

    private String describe(Subject subject) {
        if (subject instanceof FrameStage work) {
            return "Frame %s's %s, in set %s"
                    .formatted(work.frame(), work.stage().lane(), SetBlock.letter(work.set()));
        }
        boolean standIn = subject instanceof TaskRef task
                && viewpoint
                        .run()
                        .tasks()
                        .orElseThrow()
                        .isStandIn(task.index(), viewpoint.run().device());
        return subject.name() + (standIn ? " (a calibrated stand-in)" : "");
    }

    /** Whether a span is a try that has ended in failure by the cursor's time. */
    private boolean hasFailed(Span<Subject> span) {
        return span.what() instanceof TaskRef task
                && span.startEvent() < viewpoint.cursor()
                && span.endNanos() <= viewpoint.timeNanos()
                && (end.of(task.index()) != TaskState.DONE
                        || !viewpoint
                                .run()
                                .tasks()
                                .orElseThrow()
                                .lastTry(task.index())
                                .orElseThrow()
                                .span()
                                .equals(span));
    }

    /** A wait for a set or for memory is one that more memory would cure, so it stands out. */
    private void stall(Span<TaskEvent.Stall> span, Rect row) {
        Wait waited = span.what().waited();
        Rect box = axis.box(span.startNanos(), geometry.shownEnd(span), row).inset(1, 1);
        double presence = viewpoint.progressOf(span.startEvent());
        boolean scarce = List.of(Wait.Cause.BUFFER_SET, Wait.Cause.WRONG_SET, Wait.Cause.MEMORY)
                .contains(waited.cause());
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
        if (span.startEvent() == viewpoint.cursor()
                && viewpoint.event().orElse(null) instanceof TaskEvent.Stall stall
                && stall.lane().equals(span.what().lane())) {
            sketch.halo(box, palette.alert());
        }
        sketch.spot(
                box,
                new Target.OfSpan(span.what().subject(), span.startEvent()),
                () -> viewpoint.narrator().stallSentence(span));
    }

    private void cursor() {
        if (viewpoint.position() < viewpoint.run().trace().last()
                && axis.range().contains(viewpoint.timeNanos())) {
            double x = axis.x(viewpoint.timeNanos());
            Rect plot = axis.plot();
            sketch.upright(Pen.solid(palette.alert(), 2), x, plot.y() - 2, plot.bottom() + 2);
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
            BusyBand.draw(
                    sketch,
                    viewpoint,
                    timeline.lanes().get(lane).work(),
                    new Axis(whole.range(), row),
                    palette.muted().towards(palette.background(), 0.4));
        }
        sketch.box(
                whole.box(axis.range().from(), axis.range().to() + whole.perPixel(), strip),
                null,
                Pen.solid(palette.series(0), 2));
        sketch.line(
                Pen.solid(palette.alert(), 2),
                whole.x(viewpoint.timeNanos()),
                strip.y(),
                whole.x(viewpoint.timeNanos()),
                strip.bottom());
    }
}
