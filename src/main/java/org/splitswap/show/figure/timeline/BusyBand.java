package org.splitswap.show.figure.timeline;

import java.util.List;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Track;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** A track whose spans are too many to draw: the fuller a stretch of time is, the stronger its colour. */
final class BusyBand {
    private static final double STRETCH_PIXELS = 4;

    /** Neighbouring stretches of one shade become one box. */
    private static final int SHADES = 5;

    private BusyBand() {}

    /** The axis lies across the track's own row. */
    static void draw(Sketch sketch, Viewpoint viewpoint, Track<?> track, Axis axis, Colour colour) {
        Rect row = axis.plot();
        double end = Math.min(row.right(), viewpoint.hidesFuture() ? axis.x(viewpoint.timeNanos()) : row.right());
        double from = row.x();
        int shade = 0;
        for (double x = row.x(); x < end; x += STRETCH_PIXELS) {
            int next =
                    (int) Math.round(SHADES * share(track, axis.valueAt(x), axis.valueAt(x + STRETCH_PIXELS)) + 0.49);
            if (next != shade) {
                box(sketch, viewpoint, row.across(from, x), colour, shade);
                from = x;
                shade = next;
            }
        }
        box(sketch, viewpoint, row.across(from, end), colour, shade);
        if (row.height() > Typeface.SMALL.size() && end > row.x()) {
            String words =
                    "busy " + Counts.percent(share(track, axis.range().from(), axis.valueAt(end))) + " of the time";
            sketch.platedLabel(
                    row.across(row.x(), end),
                    Typeface.SMALL,
                    viewpoint.palette().text(),
                    viewpoint.palette().background(),
                    List.of(words));
            sketch.spot(row, Target.none(), () -> "Too many spans to draw: " + words + "\nZoom in to see them");
        }
    }

    private static double share(Track<?> track, double fromNanos, double toNanos) {
        return Math.min(
                1,
                (track.busyNanosBy((long) toNanos) - track.busyNanosBy((long) fromNanos))
                        / Math.max(1, toNanos - fromNanos));
    }

    private static void box(Sketch sketch, Viewpoint viewpoint, Rect rect, Colour colour, int shade) {
        if (shade > 0 && rect.width() > 0) {
            sketch.add(new Shape.Box(rect, 0, viewpoint.palette().faded(colour, (double) shade / SHADES), null));
        }
    }
}
