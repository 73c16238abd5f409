package org.splitswap.show.figure.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Track;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.runtime.sched.TaskState;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Rows;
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
    /** Between a row's name and the row. */
    static final double NAME_GAP = 9;

    /** Where rows are thinner than this, only every so many have their name. */
    private static final double NAME_HEIGHT = 11;

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final Timeline timeline;
    private final TimelineGeometry geometry;
    private final Axis axis;
    private final GraphState end;

    /** They come last, so that no neighbour covers one. */
    private final List<Runnable> halos = new ArrayList<>();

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
        DisplayRows display = new DisplayRows(sketch, viewpoint, geometry);
        display.drawRefreshes();
        figure.lanes();
        if (ring.isPresent()) {
            new HostRow(sketch, viewpoint, geometry).draw();
            ring.get().draw();
            display.draw();
            if (viewpoint.shows(Detail.WAITS)) {
                new WaitArrows(sketch, viewpoint, geometry).draw();
            }
            new TroubleRow(sketch, viewpoint, geometry).draw();
        }
        viewpoint.run().tasks().ifPresent(tasks -> new DependencyArrows(sketch, viewpoint, geometry, tasks).draw());
        figure.cursor();
        marks.draw();
        if (geometry.overview().plot().height() > 0) {
            figure.overview();
        }
    }

    /** The lanes alone, with no ruler and no cursor. */
    static void drawLanes(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
        new TimelineFigure(sketch, viewpoint, geometry).lanes();
    }

    static String times(Span<?> span, Viewpoint viewpoint) {
        return viewpoint.conceals(span)
                ? "Under way since " + Times.format(span.startNanos())
                : new Marks.Measure(span.startNanos(), span.endNanos()).words();
    }

    public static void rowName(Sketch sketch, String name, Rect row, Colour colour) {
        sketch.text(
                name,
                row.x() - NAME_GAP,
                row.centreY(),
                Anchor.END,
                new Typeface(Math.min(13, row.height() + 1), false),
                colour);
    }

    /** A row's name, which says what the row is when it is pointed at. */
    static void explainedName(
            Sketch sketch, TimelineGeometry geometry, String name, String meaning, Rect row, Colour colour) {
        rowName(sketch, name, row, colour);
        sketch.spot(row.across(row.x() - geometry.nameColumn(), row.x()), Target.none(), () -> meaning);
    }

    /** A row whose spans are too many to draw has its band. It returns those to draw one by one. */
    static <T> List<Span<T>> spansOrBand(
            Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry, Track<T> track, Rect row, Colour colour) {
        if (TimelineGeometry.isCrowded(track, geometry.axis())) {
            BusyBand.draw(sketch, viewpoint, track, new Axis(geometry.axis().range(), row), colour);
        }
        return geometry.visible(track);
    }

    private void lanes() {
        List<LaneRows.Row> lanes = geometry.lanes().all();
        int namedEvery = (int) Math.ceil(NAME_HEIGHT / Math.max(0.01, geometry.laneHeight()) - 0.1);
        for (int index = 0; index < lanes.size(); index++) {
            LaneRows.Row lane = lanes.get(index);
            Rect row = geometry.lane(index);
            int left = lanes.size() - 1 - index;
            if (!lane.name().isEmpty() && (left == 0 || (index % Math.max(1, namedEvery) == 0 && left >= namedEvery))) {
                explainedName(
                        sketch,
                        geometry,
                        Typeface.BODY.shorten(lane.name(), geometry.nameColumn() - NAME_GAP),
                        RowMeanings.ofLane(lane, geometry.lanes(), viewpoint.run()),
                        row.inset(0, Math.min(0, row.height() - NAME_HEIGHT + 1) / 2),
                        palette.text());
            }
            if (TimelineGeometry.isCrowded(lane.work(), axis)) {
                BusyBand.draw(sketch, viewpoint, lane.work(), new Axis(axis.range(), row), palette.muted());
            } else {
                if (viewpoint.shows(Detail.STALLS)) {
                    geometry.visible(lane.idle()).forEach(stall -> stall(stall, lane, row));
                }
                geometry.visible(lane.work()).forEach(work -> work(work, lane, row));
            }
        }
        halos.forEach(Runnable::run);
    }

    /** The selected command has a strong ring, and the rest of its frame, or of its part of that, a thin one. */
    private void light(Span<Subject> span, Rect box) {
        Subject subject = span.what();
        if (viewpoint.isAbout(subject) || Highlights.isSelected(span, viewpoint)) {
            halos.add(() -> sketch.halo(box, palette.text()));
        } else if (viewpoint.selection() instanceof Target.OfSpan selected
                && selected.subject() instanceof FrameStage own) {
            if (subject instanceof FrameStage other
                    && other.frame() == own.frame()
                    && other.part().overlaps(own.part())) {
                halos.add(() -> Highlights.ring(sketch, box, palette, false));
            }
        } else if (viewpoint.selection().lights(subject)) {
            halos.add(() -> sketch.halo(box, palette.text()));
        }
    }

    private void work(Span<Subject> charged, LaneRows.Row lane, Rect row) {
        Span<Subject> span = RunIndex.of(viewpoint.run()).afterAllocating(viewpoint.run(), charged);
        Subject subject = span.what();
        Rect box = geometry.box(span, row);
        Colour colour = subject instanceof FrameStage work
                ? geometry.lanes().colourOf(work, palette)
                : viewpoint.colourOf(subject.blockName().orElse(subject.name()), span.startEvent());
        Colour fill = palette.faded(colour, viewpoint.progressOf(span.startEvent()));
        List<String> wordings = new ArrayList<>(
                subject instanceof FrameStage work
                        ? CommandLabels.wordings(work, geometry.lanes().by(), lane, box.width())
                        : Sketch.nameWordings(
                                subject instanceof BlockCopy copy ? copy.copy().name() : subject.name(), box));
        boolean failed = hasFailed(span);
        if (failed || (box.width() > 90 && !viewpoint.conceals(span))) {
            wordings.add(
                    0,
                    RightToLeft.isolate(wordings.get(0)) + (failed ? " failed" : " · " + Times.format(span.nanos())));
        }
        sketch.box(box, fill, failed ? Pen.solid(palette.alert(), 2) : null);
        if (failed) {
            sketch.hatch(box, fill.ink());
        }
        sketch.platedLabel(box, Typeface.STRONG, fill.ink(), fill, wordings);
        light(span, box);
        sketch.spot(
                box,
                new Target.OfSpan(subject, span.startEvent()),
                () -> describe(subject) + "\n" + times(span, viewpoint));
    }

    private String describe(Subject subject) {
        if (subject instanceof FrameStage work) {
            return "Frame %s's %s%s, in set %s%s"
                    .formatted(
                            work.frame(),
                            work.stage().lane(),
                            work.part().isWhole()
                                    ? ""
                                    : ", part %s of parts 0 to %s"
                                            .formatted(
                                                    work.part().index(),
                                                    work.part().count() - 1),
                            SetBlock.letter(work.set()),
                            work.queue() == FrameStage.NO_QUEUE
                                    ? ""
                                    : "\nQueue: " + LaneSorter.queueName(viewpoint.run(), work.queue()));
        }
        boolean standIn = subject instanceof TaskRef task
                && viewpoint
                        .run()
                        .tasks()
                        .orElseThrow()
                        .isStandIn(task.index(), viewpoint.run().device());
        return subject.name() + (standIn ? " (a dummy job that only fills its stated time)" : "");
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
    static boolean isScarce(Wait waited) {
        return waited.cause() == Wait.Cause.BUFFER_SET
                || waited.cause() == Wait.Cause.WRONG_SET
                || waited.cause() == Wait.Cause.MEMORY;
    }

    private void stall(Span<TaskEvent.Stall> span, LaneRows.Row lane, Rect row) {
        Wait waited = span.what().waited();
        Rect box = axis.box(span.startNanos(), geometry.shownEnd(span), row).inset(1, 1);
        double presence = viewpoint.progressOf(span.startEvent());
        boolean scarce = isScarce(waited);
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
                idleLabels(span.what()));
        if (span.startEvent() == viewpoint.cursor()
                && viewpoint.event().orElse(null) instanceof TaskEvent.Stall stall
                && stall.lane().equals(span.what().lane())) {
            sketch.halo(box, palette.alert());
        }
        sketch.spot(
                box,
                new Target.OfSpan(span.what().subject(), span.startEvent()),
                () -> viewpoint.eventAt(span.startEvent()).orElse(null) instanceof TaskEvent.Stall
                                || viewpoint.run().ring().isEmpty()
                        ? viewpoint.narrator().stallSentence(span)
                        : "%s is idle before %s: %s\n%s"
                                .formatted(
                                        lane.name(),
                                        span.what().subject().name(),
                                        idleLabels(span.what()).get(0),
                                        times(span, viewpoint)));
    }

    /** A stage's own row is never idle while the stage is busy, but a queue's is while another queue has the engine. */
    private List<String> idleLabels(TaskEvent.Stall stall) {
        if (stall.subject() instanceof FrameStage && stall.waited().cause() == Wait.Cause.BUSY_LANE) {
            return viewpoint.run().device().isMeasured()
                    ? List.of("waits for the device", "waits")
                    : List.of("waits for the engine", "engine");
        }
        // An engine waits for the command ahead in a queue just as it does for one on a wait list.
        boolean asDependency =
                geometry.lanes().by() == Rows.ENGINE && stall.waited().cause() == Wait.Cause.QUEUE;
        return Stalls.labels(
                asDependency ? new Wait(Wait.Cause.DEPENDENCY, stall.waited().on()) : stall.waited(),
                timeline.sets().size());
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
        explainedName(sketch, geometry, "Whole run", RowMeanings.OVERVIEW, strip, palette.muted());
        sketch.box(strip, palette.wash(), null);
        List<LaneRows.Row> lanes =
                LaneRows.of(viewpoint.withRows(Optional.of(Rows.STAGE))).all();
        double height = (strip.height() - 2) / lanes.size();
        for (int lane = 0; lane < lanes.size(); lane++) {
            Rect row = strip.band(strip.y() + 1 + lane * height, height);
            BusyBand.draw(
                    sketch,
                    viewpoint,
                    lanes.get(lane).work(),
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
