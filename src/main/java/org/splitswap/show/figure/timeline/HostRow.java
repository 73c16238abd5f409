package org.splitswap.show.figure.timeline;

import java.util.List;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.HostSpans;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** The timeline's row for the thread of the host loop: when it is blocked and on what, when it issues, and when it allocates. */
record HostRow(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
    /** On the model issuing takes no time, and must still be seen. */
    private static final double LEAST_ISSUE_PIXELS = 3;

    static Colour allocating(Palette palette) {
        return palette.series(5);
    }

    void draw() {
        if (!geometry.thin().host()) {
            return;
        }
        Run run = viewpoint.run();
        HostSpans host = run.timeline().host();
        Rect row = geometry.hostRow();
        TimelineFigure.explainedName(
                sketch, geometry, "Host loop", RowMeanings.HOST, row, palette().text());
        if (TimelineGeometry.isCrowded(host.blocked(), geometry.axis())) {
            BusyBand.draw(
                    sketch,
                    viewpoint,
                    host.issuing(),
                    new Axis(geometry.axis().range(), row),
                    palette().muted());
            return;
        }
        List<Span<FrameEvent.NewBuffers>> allocations =
                geometry.visible(RunIndex.of(run).allocations(run));
        List<Span<HostEvent.Blocks>> waits = geometry.visible(host.blocked());
        waits.forEach(span -> blocked(span, row, allocations));
        geometry.visible(host.issuing()).forEach(span -> issuing(span, row));
        allocations.forEach(span -> allocating(span, row));
        waits.stream()
                .filter(span -> span.startEvent() == viewpoint.cursor())
                .forEach(span -> sketch.halo(geometry.box(span, row), palette().text()));
    }

    private void blocked(Span<HostEvent.Blocks> span, Rect row, List<Span<FrameEvent.NewBuffers>> allocations) {
        Rect box = geometry.box(span, row);
        double presence = viewpoint.progressOf(span.startEvent());
        List<String> labels = labels(span.what());
        boolean stuck = isStuck(span);
        sketch.box(
                box,
                palette().faded(palette().wash(), presence),
                stuck ? Pen.solid(palette().alert(), 2) : null);
        // On the model, the time of allocating is charged while the host is already blocked.
        double clearFrom = allocations.stream()
                .filter(bar -> bar.startNanos() < span.endNanos() && bar.endNanos() > span.startNanos())
                .mapToDouble(bar -> geometry.box(bar, row).right())
                .max()
                .orElse(box.x());
        sketch.label(
                box.across(clearFrom, box.right()).inset(2, -1),
                Typeface.SMALL,
                palette().faded(stuck ? palette().alert() : palette().muted(), 0.4 + 0.6 * presence),
                labels);

        sketch.spot(
                box,
                new Target.OfSpan(() -> "host", span.startEvent()),
                () -> "The host is " + labels.get(0) + "\n" + TimelineFigure.times(span, viewpoint));
    }

    /** Whether the cursor has come to a deadlock, and this is the wait that never ends. */
    private boolean isStuck(Span<HostEvent.Blocks> span) {
        Timeline timeline = viewpoint.run().timeline();
        return timeline.host()
                        .issuing()
                        .lastEndedBy(timeline.endNanos())
                        .filter(last -> last.startEvent() <= span.startEvent()
                                && last.what().equals(span.what()))
                        .isPresent()
                && timeline.incidents()
                        .lastEndedBy(span.endNanos())
                        .filter(last ->
                                last.what() instanceof HostEvent.Deadlocks && last.startEvent() <= viewpoint.cursor())
                        .isPresent();
    }

    /** From the fullest to the shortest. */
    private List<String> labels(HostEvent.Blocks blocks) {
        String on = blocks.on().map(Subject::name).orElse("an event");
        return switch (blocks.reason()) {
            case EVENT ->
                blocks.on().orElse(null) instanceof Presented frame
                        ? List.of(
                                "blocked until the screen lets go of frame " + frame.frame(),
                                "waits for the screen",
                                "waits")
                        : List.of("blocked until " + on + " ends", "waits for " + on, "until " + on, "waits");
            case QUEUE -> {
                String queue = blocks.on().orElse(null) instanceof FrameStage last
                        ? LaneSorter.queueName(viewpoint.run(), last.queue())
                        : "a queue";
                yield List.of("blocked until " + queue + " is empty", "waits for " + queue, "waits");
            }
            case ANY_EVENT -> List.of("blocked until one of its events ends", "waits for any event", "waits");
            case TICK -> List.of("blocked until the next tick", "waits for the tick", "tick");
            case POLLING -> List.of("polling: it asks over and over", "polls");
            case DRIVER_FULL -> List.of("blocked: too many commands are in flight", "the driver is full", "full");
        };
    }

    private void issuing(Span<HostEvent> span, Rect row) {
        Rect box = geometry.box(span, row);
        box = box.inset(Math.min(0, box.width() - LEAST_ISSUE_PIXELS) / 2, 0);
        Colour fill = palette().faded(palette().muted(), viewpoint.progressOf(span.startEvent()));
        sketch.box(box, fill, null);
        sketch.label(box.inset(0, -1), Typeface.SMALL, fill.ink(), List.of("runs and issues", "runs"));
        sketch.spot(
                box,
                new Target.OfSpan(() -> "host", span.startEvent()),
                () -> "The host runs the loop, and issues any commands that it comes to\n"
                        + (viewpoint.run().device().isMeasured()
                                ? TimelineFigure.times(span, viewpoint)
                                : "On the model that takes no time"));
    }

    private void allocating(Span<FrameEvent.NewBuffers> span, Rect row) {
        if (viewpoint.hidesFuture() && span.startNanos() > viewpoint.timeNanos()) {
            return;
        }
        Rect box = geometry.box(span, row);
        box = box.inset(Math.min(0, box.width() - LEAST_ISSUE_PIXELS) / 2, 0);
        Colour fill = palette().faded(allocating(palette()), viewpoint.progressOf(span.startEvent()));
        String time = Times.format(span.what().nanos());
        sketch.box(box, fill, null);
        sketch.label(
                box.inset(0, -1), Typeface.SMALL, fill.ink(), List.of("allocates · " + time, "allocates", "alloc"));
        sketch.spot(
                box,
                new Target.OfSpan(() -> "host", span.startEvent()),
                () -> "The host allocates frame %s's buffers, and frees the last ones\n%s%s"
                        .formatted(
                                span.what().frame(),
                                time,
                                viewpoint.run().device().isMeasured()
                                        ? ""
                                        : ", which the model's figures count as part of the frame's first stage"));
    }

    private Palette palette() {
        return viewpoint.palette();
    }
}
