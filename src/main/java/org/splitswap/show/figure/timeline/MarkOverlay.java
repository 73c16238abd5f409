package org.splitswap.show.figure.timeline;

import java.util.Optional;
import org.splitswap.base.Times;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** The user's marks on the timeline: a numbered pin on each span that has a note, and the measuring tape. */
record MarkOverlay(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
    /** The place in the ruler that gives the measured time, if the tape is in view. */
    Optional<Rect> tapeLabel() {
        return tape().map(across -> {
            Rect plot = geometry.axis().plot();
            double width = Typeface.STRONG.width(tapeText()) + 12;
            return new Rect(
                    Math.max(plot.x(), Math.min(plot.right() - width, across.centreX() - width / 2)),
                    plot.y() - 21,
                    width,
                    18);
        });
    }

    void draw() {
        tape().ifPresent(this::tape);
        viewpoint.notes().forEach((event, text) -> place(event).ifPresent(box -> pin(box, event, text)));
    }

    /** Where the span that an event opened is in view. A stall of a stage that has no row of its own is in the row of the command that waits. */
    private Optional<Rect> place(int event) {
        long nanos = viewpoint.run().trace().timeAt(event);
        return viewpoint
                .run()
                .timeline()
                .spanOpenedBy(event, nanos)
                .map(Timeline.Placed::span)
                .filter(span -> geometry.axis().shows(span.startNanos(), span.endNanos() + 1))
                .map(span -> geometry.box(
                        span,
                        geometry.lanes().openedBy(event, nanos).stream()
                                .mapToObj(geometry::lane)
                                .findFirst()
                                .orElseGet(() -> geometry.rowFor(((TaskEvent.Stall) span.what()).subject()))));
    }

    private void pin(Rect span, int event, String text) {
        Rect pin = new Rect(span.x() - 4, span.y() - 5, 15, 14);
        Colour colour = viewpoint.palette().text();
        sketch.box(pin, colour, Pen.solid(viewpoint.palette().background(), 1));
        sketch.text(
                "" + viewpoint.marks().numberOf(event),
                pin.centreX(),
                pin.centreY(),
                Anchor.MIDDLE,
                new Typeface(11, true),
                colour.ink());
        sketch.spot(pin, new Target.OfSpan(() -> text, event), () -> text);
    }

    private Optional<Rect> tape() {
        Axis axis = geometry.axis();
        return viewpoint
                .tape()
                .filter(measure -> axis.shows(measure.fromNanos(), measure.toNanos()))
                .map(measure -> axis.box(measure.fromNanos(), measure.toNanos(), axis.plot()));
    }

    private void tape(Rect across) {
        Pen pen = Pen.solid(viewpoint.palette().text(), 1.6);
        Rect label = tapeLabel().orElseThrow();
        Marks.Measure measure = viewpoint.tape().orElseThrow();
        end(measure.fromNanos(), across.x(), across, label, pen);
        end(measure.toNanos(), across.right(), across, label, pen);
        sketch.tag(
                tapeText(),
                label.centreX(),
                label.centreY(),
                across.across(label.x() - 1, label.right() + 1),
                pen.colour());
    }

    /** An end that is out of view gets no arrow, which would pass the edge of the view off as the end. */
    private void end(long nanos, double x, Rect across, Rect label, Pen pen) {
        if (geometry.axis().range().contains(nanos)) {
            sketch.line(pen, x, label.y(), x, across.bottom());
            sketch.arrow(pen, across.centreX(), label.centreY(), x, label.centreY());
        } else {
            sketch.line(
                    new Pen(pen.colour(), pen.width(), true), across.centreX(), label.centreY(), x, label.centreY());
        }
    }

    /** The stretch of the ruler that the tape and its label take. */
    Optional<Rect> rulerTaken() {
        return tape().flatMap(across -> tapeLabel()
                .map(label -> label.across(Math.min(label.x(), across.x()), Math.max(label.right(), across.right()))));
    }

    private String tapeText() {
        return Times.format(viewpoint.tape().orElseThrow().nanos());
    }
}
