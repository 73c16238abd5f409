package org.splitswap.show.figure.paper;

import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.RightToLeft;
import org.splitswap.show.figure.compare.PoolBars;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** Pools side by side after one operation, with a title and a key. */
public record PoolsPoster(PoolComparison comparison, int operation, Palette palette) implements Exportable {
    private static final double MARGIN = 20;
    private static final double LINE = 18;
    private static final Typeface SUBTITLE = new Typeface(15, false);

    /** A poster for each of a range of operations. */
    public static List<Exportable> walk(PoolComparison comparison, int first, int last, Palette palette) {
        comparison.requireOperation(last);
        if (last - first >= Limits.WALK_STOPS) {
            throw new PastLimitException("a walk-through of %s is past the limit of %s; choose a range of steps"
                    .formatted(Counts.of(last - first + 1, "picture"), Counts.format(Limits.WALK_STOPS)));
        }
        return IntStream.rangeClosed(first, last)
                .<Exportable>mapToObj(operation -> new PoolsPoster(comparison, operation, palette))
                .toList();
    }

    @Override
    public String title() {
        return comparison.title();
    }

    @Override
    public Figure figure(double extraHeight) {
        Sketch sketch = new Sketch();
        double width = Poster.WIDTH - 2 * MARGIN;
        sketch.text(
                RightToLeft.isolate(Poster.TITLE.shorten(title(), width)),
                MARGIN,
                32,
                Shape.Anchor.START,
                Poster.TITLE,
                palette.text());
        sketch.text(
                SUBTITLE.shorten(comparison.heading(operation), width),
                MARGIN,
                58,
                Shape.Anchor.START,
                SUBTITLE,
                palette.text());
        double y = body(sketch, extraHeight);
        for (String line :
                Typeface.BODY.wrap((bars().key() + " " + String.join(" ", comparison.notes())).strip(), width)) {
            y += LINE;
            sketch.text(line, MARGIN, y - 6, Shape.Anchor.START, Typeface.BODY, palette.text());
        }
        return sketch.finish(Poster.WIDTH, Math.ceil(y + 14));
    }

    @Override
    public Figure bare(double extraHeight) {
        Sketch sketch = new Sketch();
        return sketch.finish(Poster.WIDTH, body(sketch, extraHeight));
    }

    private PoolBars bars() {
        return new PoolBars(comparison, operation, Target.none(), palette);
    }

    /** Draws the pools, and returns where they end. */
    private double body(Sketch sketch, double extraHeight) {
        PoolBars bars = bars();
        Rect area = new Rect(
                MARGIN / 2,
                76,
                Poster.WIDTH - MARGIN,
                Math.max(0.75 * bars.roomyHeight(), bars.roomyHeight() + extraHeight));
        bars.draw(sketch, area, comparison.usualRange());
        return area.bottom();
    }
}
