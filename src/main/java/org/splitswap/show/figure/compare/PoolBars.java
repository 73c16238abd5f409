package org.splitswap.show.figure.compare;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import org.splitswap.base.RightToLeft;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.figure.pool.AddressBar;

/**
 * An address bar for each pool, on one axis, with its figures above it. The best of each column is in bold.
 *
 * @param operation how many are done. Between two, the bars move and the figures are those of the earlier.
 */
public record PoolBars(PoolComparison comparison, double operation, Target selection, Palette palette) {
    private static final double HEADINGS = 22;
    private static final double FIGURES = 19;
    private static final double GAP = 7;
    private static final double ROOMY_BAR = 30;
    private static final double TALLEST_ROW = 130;

    /** Of any spare height, the gap below a bar gets this share, so that figures stand plainly nearer to their own bar. */
    private static final double GAP_SHARE = 0.4;

    /** Room for half of the ruler's first and last labels. */
    private static final double MARGIN = 18;

    private static final double COLUMN_GAP = 16;

    public double roomyHeight() {
        return HEADINGS + AddressBar.RULER_HEIGHT + comparison.contenders().size() * (FIGURES + ROOMY_BAR + GAP);
    }

    public static Axis axis(Rect area, Range range) {
        return new Axis(range, area.inset(MARGIN, 0));
    }

    public void draw(Sketch sketch, Rect area, Range range) {
        Axis axis = axis(area, range);
        Rect plot = axis.plot();
        List<Contender> contenders = comparison.contenders();
        List<PoolTally.Standing> standings = contenders.stream()
                .map(contender -> contender.tally().after((int) operation))
                .toList();
        double row =
                Math.min(TALLEST_ROW, (plot.height() - HEADINGS - AddressBar.RULER_HEIGHT + GAP) / contenders.size());
        double gap = GAP + GAP_SHARE * Math.max(0, row - FIGURES - ROOMY_BAR - GAP);
        double left = plot.right();
        for (int column = PoolMeasure.values().length - 1; column >= 0; column--) {
            left = column(sketch, PoolMeasure.values()[column], standings, plot.across(plot.x(), left), row);
        }
        sketch.line(
                Shape.Pen.solid(palette.line(), 1),
                plot.x(),
                plot.y() + HEADINGS - 3,
                plot.right(),
                plot.y() + HEADINGS - 3);
        for (int index = 0; index < contenders.size(); index++) {
            double top = plot.y() + HEADINGS + index * row;
            name(sketch, contenders.get(index), plot.across(plot.x(), left).band(top, FIGURES));
            AddressBar bar = bar(
                    sketch,
                    contenders.get(index),
                    standings.get(index),
                    axis,
                    plot.band(top + FIGURES, Math.max(4, row - FIGURES - gap)));
            if (index == contenders.size() - 1) {
                bar.ruler(comparison.whole());
            }
        }
    }

    /** Draws a column against the right side of an area, and returns where the next one ends. */
    private double column(
            Sketch sketch, PoolMeasure measure, List<PoolTally.Standing> standings, Rect area, double row) {
        double width = Typeface.SMALL.width(measure.heading());
        sketch.text(measure.heading(), area.right(), area.y() + 8, Shape.Anchor.END, Typeface.SMALL, palette.muted());
        sketch.spot(new Rect(area.right() - width, area.y(), width, HEADINGS), Target.none(), measure::meaning);
        // A pool that has refused a request holds less, so its other figures are no win.
        int fewestFailures =
                standings.stream().mapToInt(PoolTally.Standing::failures).min().orElse(0);
        List<OptionalDouble> values = standings.stream()
                .map(standing -> measure == PoolMeasure.FAILURES || standing.failures() == fewestFailures
                        ? measure.value(standing)
                        : OptionalDouble.empty())
                .toList();
        DoubleSummaryStatistics spread =
                values.stream().flatMapToDouble(OptionalDouble::stream).summaryStatistics();
        for (int index = 0; index < standings.size(); index++) {
            boolean alarming =
                    measure == PoolMeasure.FAILURES && standings.get(index).failures() > 0;
            boolean best =
                    spread.getMin() < spread.getMax() && values.get(index).equals(OptionalDouble.of(spread.getMin()));
            sketch.text(
                    measure.words(standings.get(index)),
                    area.right(),
                    area.y() + HEADINGS + index * row + FIGURES / 2,
                    Shape.Anchor.END,
                    best ? Typeface.STRONG : Typeface.BODY,
                    alarming ? palette.alert() : palette.text());
        }
        return area.right() - width - COLUMN_GAP;
    }

    private void name(Sketch sketch, Contender contender, Rect line) {
        String name = Typeface.STRONG.shorten(contender.name(), line.width() * 0.6);
        sketch.text(
                RightToLeft.isolate(name),
                line.x(),
                line.centreY(),
                Shape.Anchor.START,
                Typeface.STRONG,
                palette.text());
        if (operation == Math.floor(operation)) {
            double x = line.x() + Math.max(76, Typeface.STRONG.width(name) + 12);
            boolean failed = contender.tally().fails((int) operation);
            Typeface face = failed ? Typeface.STRONG : Typeface.BODY;
            sketch.text(
                    face.shorten(contender.outcome((int) operation), line.right() - x),
                    x,
                    line.centreY(),
                    Shape.Anchor.START,
                    face,
                    failed ? palette.alert() : palette.muted());
        }
    }

    private AddressBar bar(Sketch sketch, Contender contender, PoolTally.Standing standing, Axis axis, Rect row) {
        PoolLayout layout = contender.run().layout();
        Rect pool = axis.box(0, layout.size(), row);
        // What is in no block and no hole: the used memory between given holes, or what a cache has yet to take.
        sketch.box(pool, layout.conventions().holes().isEmpty() ? palette.wash() : palette.line(), null);
        AddressBar bar = new AddressBar(
                sketch, new Viewpoint(contender.run(), contender.positionAt(operation), selection, palette), axis, row);
        bar.draw();
        if (standing.highestAddress() > 0 && axis.range().contains((double) standing.highestAddress())) {
            double x = axis.x((double) standing.highestAddress());
            sketch.triangle(palette.text(), x, row.bottom() - 1, x - 4, row.bottom() + 6, x + 4, row.bottom() + 6);
        }
        return bar;
    }

    /** What the marks mean. */
    public String key() {
        List<PoolLayout> layouts = comparison.contenders().stream()
                .map(contender -> contender.run().layout())
                .toList();
        return "Hatching is internal fragmentation, and a triangle marks the highest address so far. Bold is the best of a column, among the pools with the fewest failures."
                + (layouts.stream()
                                .anyMatch(
                                        layout -> !layout.conventions().holes().isEmpty())
                        ? " Grey between the given holes was in use from the start."
                        : "")
                + (layouts.stream().anyMatch(layout -> layout.allocator() == AllocatorKind.PYTORCH)
                        ? " PyTorch's bar is plain grey where it has no segment."
                        : "");
    }
}
