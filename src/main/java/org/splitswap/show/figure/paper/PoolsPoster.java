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
import org.splitswap.show.figure.history.History;
import org.splitswap.show.figure.history.HistoryFigure;

/**
 * Pools side by side, with a title and a key.
 *
 * @param history whether it has a row for every operation so far, and not only the pools after this one
 */
public record PoolsPoster(PoolComparison comparison, int operation, boolean history, Palette palette)
        implements Exportable {
    private static final double MARGIN = 20;
    private static final double LINE = 18;
    private static final Typeface SUBTITLE = new Typeface(15, false);

    /** A poster for each of a range of operations. */
    public static List<Exportable> walk(
            PoolComparison comparison, int first, int last, boolean history, Palette palette) {
        comparison.requireOperation(last);
        if (last - first >= Limits.WALK_STOPS) {
            throw new PastLimitException("a walk-through of %s is past the limit of %s; choose a range of steps"
                    .formatted(Counts.of(last - first + 1, "picture"), Counts.format(Limits.WALK_STOPS)));
        }
        return IntStream.rangeClosed(first, last)
                .<Exportable>mapToObj(operation -> new PoolsPoster(comparison, operation, history, palette))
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
        if (history) {
            y += Legend.draw(sketch, rows(), new Rect(MARGIN, y, width, 0));
        }
        String key = ((history ? "" : bars().key()) + " " + String.join(" ", comparison.notes())).strip();
        for (String line : key.isEmpty() ? List.<String>of() : Typeface.BODY.wrap(key, width)) {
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

    private HistoryFigure rows() {
        return new HistoryFigure(History.of(comparison), operation, Target.none(), palette);
    }

    /** Draws the pools, and returns where they end. */
    private double body(Sketch sketch, double extraHeight) {
        Rect top = new Rect(0, 76, Poster.WIDTH, 0).inset(history ? MARGIN : MARGIN / 2, 0);
        double roomy = history ? rows().roomyHeight(top.width()) : bars().roomyHeight();
        Rect area = top.band(76, Math.max(0.75 * roomy, roomy + extraHeight));
        if (history) {
            rows().draw(sketch, area, comparison.usualRange());
        } else {
            bars().draw(sketch, area, comparison.usualRange());
        }
        return area.bottom();
    }
}
