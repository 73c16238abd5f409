package org.splitswap.show.figure.timeline;

import org.splitswap.base.trace.Span;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;

/** An arrow from the end of one span to the start of another. It runs along the edges of the rows, clear of the labels. */
record Elbow(Sketch sketch, Viewpoint viewpoint, Axis axis, double width) {
    /** How far the head reaches into its span, if that is tall enough. */
    private static final double REACH = 8;

    /** {@code track} is 1, 2 or 3: how far from the row it runs. */
    void draw(Span<?> from, Rect fromRow, Span<?> to, Rect toRow, int track, Colour colour) {
        if (!axis.range().contains(to.startNanos())) {
            return;
        }
        Palette palette = viewpoint.palette();
        double presence = viewpoint.progressOf(to.startEvent());
        boolean down = toRow.y() > fromRow.y();
        double fromX = Math.max(axis.plot().x(), axis.x(from.endNanos()) - 3);
        double toX = axis.x(to.startNanos()) + 4;
        double offset = toRow.height() / 14 * track - 1;
        double between = down ? toRow.y() - offset : toRow.bottom() + offset;
        double reach = Math.min(REACH, 0.55 * toRow.height());
        sketch.line(
                Pen.solid(palette.faded(colour, presence), width),
                fromX,
                fromRow.centreY() + (toRow.y() >= fromRow.y() ? 0.3 : -0.3) * fromRow.height(),
                fromX,
                between,
                toX,
                between);
        sketch.arrow(
                Pen.solid(palette.faded(palette.text(), presence), width),
                toX,
                between,
                toX,
                down ? toRow.y() + reach : toRow.bottom() - reach);
    }
}
