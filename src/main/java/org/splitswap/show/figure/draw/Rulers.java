package org.splitswap.show.figure.draw;

import java.util.Optional;
import java.util.stream.LongStream;
import org.splitswap.base.Times;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;

/** Ticks and their labels. */
public final class Rulers {
    private static final double TICK_PIXELS = 84;

    private Rulers() {}

    /** Times above a plot, at multiples of 1, 2 or 5, with a line down from each. Labels keep out of {@code taken}. */
    public static void time(Sketch sketch, Axis axis, Palette palette, Optional<Rect> taken) {

        long step = roundStep(TICK_PIXELS * axis.perPixel());
        long unit = Times.unitFor((long) axis.range().to());
        Rect plot = axis.plot();
        double clearFrom = Double.NEGATIVE_INFINITY;
        for (long at = (long) Math.ceil(axis.range().from() / step) * step;
                at <= axis.range().to();
                at += step) {
            double x = axis.x(at);
            sketch.line(Pen.solid(palette.wash(), 1), x, plot.y() - 3, x, plot.bottom());
            String text = Times.exact(at, unit);
            double half = Typeface.SMALL.width(text) / 2;
            if (x - half > clearFrom
                    && x + half <= plot.right() + 4
                    && taken.filter(rect -> x + half > rect.x() && x - half < rect.right())
                            .isEmpty()) {
                sketch.text(text, x, plot.y() - 12, Anchor.MIDDLE, Typeface.SMALL, palette.muted());
                clearFrom = x + half + 6;
            }
        }
    }

    /** The first of 1, 2, 5, 10, 20, … that is at least so large. */
    public static long roundStep(double least) {
        long decade = (long) Math.pow(10, Math.floor(Math.log10(Math.max(1, least))));
        return decade
                * LongStream.of(1, 2, 5)
                        .filter(factor -> factor * decade >= least)
                        .findFirst()
                        .orElse(10);
    }
}
