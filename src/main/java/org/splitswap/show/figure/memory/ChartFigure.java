package org.splitswap.show.figure.memory;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.PoolHistory;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Rulers;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.caching.CacheWords;
import org.splitswap.show.narrate.pool.Notation;

/** The pool's figures over the steps of a run: bytes above, fragmentation below, and their values at the cursor beside them. */
public final class ChartFigure {
    public static final double LEAST_HEIGHT = 150;

    private static final double SCALE_COLUMN = 48;
    private static final double KEY_COLUMN = 276;
    private static final double STEP_ROW = 18;

    private record Series(
            String name, ToDoubleFunction<PoolHistory.Sample> value, int colour, boolean dashed, String formula) {}

    private static final Series ALLOCATED = new Series(
            "Allocated", PoolHistory.Sample::allocated, 0, false, "The sum of the sizes of all blocks in use");
    private static final Series FREE =
            new Series("Free", PoolHistory.Sample::free, 4, false, "The sum of the sizes of all holes");
    private static final Series LARGEST =
            new Series("Largest free block", PoolHistory.Sample::largestFree, 6, true, "The size of the largest hole");
    private static final Series LEFT = new Series(
            "Above the pointer",
            PoolHistory.Sample::largestFree,
            6,
            true,
            "The largest hole that the arena can still use before a reset");
    private static final Series INTERNAL = new Series(
            "Internal fragmentation",
            PoolHistory.Sample::rounding,
            1,
            true,
            "The sum of (block size − size asked for) over all blocks in use");
    private static final Series PAGES = new Series(
            "Pages taken",
            PoolHistory.Sample::taken,
            2,
            false,
            "What the slabs and the large blocks have taken from the buddy pool");
    private static final Series RESERVED = new Series(
            "Reserved",
            PoolHistory.Sample::taken,
            2,
            false,
            "The sum of the sizes of all segments that the cache has taken from the card");
    private static final Series UNALLOCATED = new Series(
            "Reserved but unallocated",
            sample -> sample.taken() - sample.allocated(),
            4,
            true,
            "Reserved − allocated: the free blocks that the cache keeps");

    private static final Series EXTERNAL = new Series(
            "External fragmentation",
            PoolHistory.Sample::commonFragmentation,
            5,
            false,
            "1 − largest free / total free");

    /** Buddy's own measure. */
    private static final Series RECOVERABLE = new Series(
            "Recoverable by compaction",
            PoolHistory.Sample::fragmentation,
            3,
            true,
            "1 − largest free / best, where best is the largest power of two within both the free bytes and max-block.\n"
                    + "It is 0% exactly when no rearranging could give a larger free block, so auto-defrag acts on it.");

    private static final List<Series> SHARES = List.of(EXTERNAL, RECOVERABLE);

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final Axis axis;
    private final PoolHistory.Sample now;
    private final boolean atRest;

    private ChartFigure(Sketch sketch, Rect area, Viewpoint viewpoint) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        palette = viewpoint.palette();
        axis = axis(area, viewpoint.run());
        PoolStatus status = PoolStatus.of(viewpoint);
        now = PoolHistory.Sample.of(viewpoint.run().trace().stepAt(viewpoint.nearestCursor()), status.pool());
        atRest = status.underWay().isEmpty();
    }

    /** Steps across the plot. A step's figures hold from its number to the next. */
    public static Axis axis(Rect area, Run run) {
        return new Axis(
                new Range(0, run.steps() + 1),
                new Rect(
                        area.x() + SCALE_COLUMN,
                        area.y() + 6,
                        Math.max(1, area.width() - SCALE_COLUMN - KEY_COLUMN),
                        area.height() - STEP_ROW - 6));
    }

    public static void draw(Sketch sketch, Rect area, Viewpoint viewpoint) {
        ChartFigure chart = new ChartFigure(sketch, area, viewpoint);
        Rect plot = chart.axis.plot();
        PoolLayout layout = viewpoint.run().layout();
        LongFunction<String> size = viewpoint.nearest().pool() instanceof CachingState cache
                ? new CacheWords(cache)::size
                : Notation.of(layout)::size;
        String whole = size.apply(layout.size());
        chart.plot(
                plot.band(plot.y(), plot.height() * 0.6 - 8),
                inBytes(layout.allocator()),
                layout.size(),
                Typeface.SMALL.width(whole) <= SCALE_COLUMN - 6 ? whole : Sizes.format(layout.size()),
                bytes -> size.apply((long) bytes));
        chart.plot(
                plot.band(plot.y() + plot.height() * 0.6 + 8, plot.height() * 0.4 - 8),
                layout.allocator() == AllocatorKind.BUDDY ? SHARES : List.of(EXTERNAL),
                1,
                Counts.percent(1),
                Counts::percent);
        chart.steps();
    }

    private static List<Series> inBytes(AllocatorKind allocator) {
        return switch (allocator) {
            case PYTORCH -> List.of(RESERVED, ALLOCATED, UNALLOCATED, INTERNAL);
            case SLAB -> List.of(PAGES, ALLOCATED, FREE, LARGEST, INTERNAL);
            case ARENA -> List.of(ALLOCATED, FREE, LEFT, INTERNAL);
            default -> List.of(ALLOCATED, FREE, LARGEST, INTERNAL);
        };
    }

    private void plot(Rect plot, List<Series> all, double top, String topWords, DoubleFunction<String> format) {
        for (double share : List.of(0.0, 1.0)) {
            double y = plot.bottom() - share * plot.height();
            sketch.line(Pen.solid(palette.line(), 1), plot.x(), y, plot.right(), y);
            sketch.text(share == 0 ? "0" : topWords, plot.x() - 6, y, Anchor.END, Typeface.SMALL, palette.muted());
        }
        double keyHeight = Math.min(24, (plot.height() + 14) / all.size());
        for (Series series : all) {
            Pen pen = new Pen(palette.series(series.colour()), 2.2, series.dashed());
            line(plot, series, top, pen);
            Rect key = new Rect(
                    plot.right() + 10,
                    plot.centreY() + (all.indexOf(series) - all.size() / 2.0) * keyHeight,
                    KEY_COLUMN - 10,
                    keyHeight);
            sketch.line(pen, key.x(), key.centreY(), key.x() + 20, key.centreY());
            sketch.text(series.name(), key.x() + 26, key.centreY(), Anchor.START, Typeface.BODY, palette.text());
            sketch.text(
                    atRest || !SHARES.contains(series)
                            ? format.apply(series.value().applyAsDouble(now))
                            : "–",
                    key.right(),
                    key.centreY(),
                    Anchor.END,
                    Typeface.STRONG,
                    palette.text());
            sketch.spot(key, Target.none(), () -> series.name() + ": " + series.formula());
        }
    }

    /** A staircase, pale beyond the cursor. A step that is under way has the figures of now, which give nothing away. */
    private void line(Rect plot, Series series, double top, Pen pen) {
        List<PoolHistory.Sample> all = viewpoint.run().history().samples();
        List<PoolHistory.Sample> soFar = Stream.concat(
                        all.stream().takeWhile(sample -> sample.step() < now.step()), Stream.of(now))
                .toList();
        DoubleUnaryOperator y = value -> plot.bottom() - value / top * plot.height();
        if (!viewpoint.hidesFuture()) {
            sketch.line(
                    new Pen(palette.faded(pen.colour(), 0), pen.width(), pen.dashed()),
                    stairs(all, axis.range().to(), series, y));
        }
        sketch.line(pen, stairs(soFar, now.step() + 1, series, y));
    }

    private double[] stairs(List<PoolHistory.Sample> samples, double end, Series series, DoubleUnaryOperator scale) {
        DoubleStream.Builder xy = DoubleStream.builder();
        for (int i = 0; i < samples.size(); i++) {
            double y = scale.applyAsDouble(series.value().applyAsDouble(samples.get(i)));
            double until = i + 1 < samples.size() ? samples.get(i + 1).step() : end;
            xy.add(axis.x(samples.get(i).step())).add(y).add(axis.x(until)).add(y);
        }
        return xy.build().toArray();
    }

    private void steps() {
        Rect plot = axis.plot();
        double y = plot.bottom() + 12;
        long stride = Rulers.roundStep(
                (Typeface.SMALL.width(Counts.format(viewpoint.run().steps())) + 18) * axis.perPixel());
        sketch.text("step", plot.x() - 6, y + 1, Anchor.END, Typeface.SMALL, palette.muted());
        for (long step = stride; step <= viewpoint.run().steps(); step += stride) {
            sketch.text(Counts.format(step), axis.x(step + 0.5), y, Anchor.MIDDLE, Typeface.SMALL, palette.muted());
        }
        double x = axis.x(now.step() + 0.5);
        sketch.line(Pen.solid(palette.alert(), 2), x, plot.y() - 3, x, plot.bottom() + 3);
    }
}
