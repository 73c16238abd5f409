package org.splitswap.show.figure.paper;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;

/** Lays a handout out on pages that print on both A4 and Letter. */
public final class HandoutPages {
    /** The width of A4. */
    public static final double WIDTH_POINTS = 595.3;

    public static final Palette PALETTE = Palette.PRINT;

    /** In these units body text comes out at ten points. */
    private static final double WIDTH = 774;

    private static final double HEIGHT = 1095;

    /** Letter is shorter than A4, so nothing goes below this. */
    private static final double BOTTOM = 1000;

    private static final Rect COLUMN = new Rect(56, 52, WIDTH - 112, 0);
    private static final double LINE = 18;
    private static final double STRIP = 26;
    private static final double CELL_PADDING = 7;
    private static final double GAP = 8;

    private final List<Figure> pages = new ArrayList<>();
    private final double bottom;
    private Sketch sketch = new Sketch();
    private double y = COLUMN.y();

    private HandoutPages(double bottom) {
        this.bottom = bottom;
    }

    public static List<Figure> of(Handout handout) {
        HandoutPages layout = new HandoutPages(BOTTOM);
        List<Handout.Item> items = handout.items();
        for (int index = 0; index < items.size(); index++) {
            Progress.stopIfCancelled();
            layout.add(items.get(index), index + 1 < items.size() ? opening(items.get(index + 1)) : 0);
        }
        layout.turn();
        return layout.pages;
    }

    /** A diagram by itself, for a web page. */
    public static Figure picture(Handout.Strips strips) {
        HandoutPages layout = new HandoutPages(Double.MAX_VALUE);
        layout.strips(strips);
        return layout.sketch.finish(WIDTH, layout.y);
    }

    /** A heading or a paragraph stays on the page on which the next so many units begin. */
    private void add(Handout.Item item, double next) {
        if (item instanceof Handout.Title title) {
            turn();
            words(title.text(), Poster.TITLE, 30, 0);
        } else if (item instanceof Handout.Heading heading) {
            words(heading.text(), new Typeface(15, true), 22, Math.max(next, 4 * LINE));
        } else if (item instanceof Handout.Words words) {
            words(words.text(), Typeface.BODY, LINE, next);
        } else if (item instanceof Handout.Table table) {
            table(table.rows());
        } else {
            strips((Handout.Strips) item);
        }
        y += GAP;
    }

    /** The height that a table or a diagram needs to begin on a page. */
    private static double opening(Handout.Item item) {
        if (item instanceof Handout.Table table) {
            double[] widths = widths(table.rows());
            return table.rows().stream()
                    .limit(2)
                    .mapToDouble(row -> height(lines(row, widths, Typeface.STRONG)))
                    .sum();
        }
        return item instanceof Handout.Strips strips
                ? LINE + STRIP * Math.min(10, strips.rows().size())
                : 0;
    }

    private void words(String text, Typeface face, double leading, double next) {
        List<String> lines = face.wrap(text, COLUMN.width());
        need(Math.min(3, lines.size()) * leading + (next > 0 ? GAP + next : 0));
        for (String line : lines) {
            need(leading);
            sketch.text(line, COLUMN.x(), y + leading / 2, Anchor.START, face, PALETTE.text());
            y += leading;
        }
    }

    /** The heading is repeated on each page. */
    private void table(List<List<String>> rows) {
        double[] widths = widths(rows);
        List<List<String>> heading = lines(rows.get(0), widths, Typeface.STRONG);
        for (int index = 1; index < rows.size(); index++) {
            List<List<String>> cells = lines(rows.get(index), widths, Typeface.BODY);
            if (index == 1 || y + height(cells) > bottom) {
                need(height(heading) + height(cells));
                row(heading, widths, Typeface.STRONG);
            }
            row(cells, widths, Typeface.BODY);
        }
    }

    /** Narrow columns keep their width, and the wide ones share what is left. */
    private static double[] widths(List<List<String>> rows) {
        double[] widths = IntStream.range(0, rows.get(0).size())
                .mapToDouble(column -> 2 * CELL_PADDING
                        + 2
                        + rows.stream()
                                .mapToDouble(row -> Typeface.STRONG.width(row.get(column)))
                                .max()
                                .orElse(0))
                .toArray();
        double most = COLUMN.width();
        while (capped(widths, most).sum() > COLUMN.width()) {
            most -= 2;
        }
        double stretch = COLUMN.width() / capped(widths, most).sum();
        return capped(widths, most).map(width -> width * stretch).toArray();
    }

    private static DoubleStream capped(double[] widths, double most) {
        return DoubleStream.of(widths).map(width -> Math.min(width, most));
    }

    private static List<List<String>> lines(List<String> cells, double[] widths, Typeface face) {
        return IntStream.range(0, cells.size())
                .mapToObj(column -> face.wrap(cells.get(column), widths[column] - 2 * CELL_PADDING))
                .toList();
    }

    private static double height(List<List<String>> lines) {
        return 6 + LINE * lines.stream().mapToInt(List::size).max().orElse(1);
    }

    private void row(List<List<String>> lines, double[] widths, Typeface face) {
        double height = height(lines);
        double x = COLUMN.x();
        for (int column = 0; column < lines.size(); column++) {
            sketch.add(new Shape.Box(
                    new Rect(x, y, widths[column], height),
                    0,
                    face.bold() ? PALETTE.wash() : null,
                    Pen.solid(PALETTE.line(), 0.8)));
            for (int line = 0; line < lines.get(column).size(); line++) {
                sketch.text(
                        lines.get(column).get(line),
                        x + CELL_PADDING,
                        y + 3 + (line + 0.5) * LINE,
                        Anchor.START,
                        face,
                        PALETTE.text());
            }
            x += widths[column];
        }
        y += height;
    }

    private void strips(Handout.Strips strips) {
        double names = Math.min(
                160,
                10
                        + strips.rows().stream()
                                .mapToDouble(row -> Typeface.BODY.width(row.name()))
                                .max()
                                .orElse(0));
        Axis axis = new Axis(new Range(0, strips.cells()), COLUMN.across(COLUMN.x() + names, COLUMN.right() - 12));
        need(opening(strips));
        double clearFrom = 0;
        for (int cell = 0; cell <= strips.cells(); cell += strips.cellsPerTick()) {
            String label = strips.tick().apply(strips.edges().get(cell));
            double half = Typeface.SMALL.width(label) / 2;
            if (axis.x(cell) - half >= clearFrom) {
                sketch.text(label, axis.x(cell), y + LINE / 2, Anchor.MIDDLE, Typeface.SMALL, PALETTE.text());
                clearFrom = axis.x(cell) + half + 4;
            }
        }
        y += LINE;
        for (Handout.Strip strip : strips.rows()) {
            need(STRIP);
            Rect row = axis.plot().band(y, STRIP - 5);
            sketch.text(
                    Typeface.BODY.shorten(strip.name(), names - 8),
                    COLUMN.x(),
                    row.centreY(),
                    Anchor.START,
                    Typeface.BODY,
                    PALETTE.text());
            for (int cell = 1; cell < strips.cells(); cell++) {
                double x = axis.x(cell);
                sketch.line(
                        Pen.solid(PALETTE.line(), cell % strips.cellsPerTick() == 0 ? 1 : 0.4),
                        x,
                        row.y(),
                        x,
                        row.bottom());
            }
            sketch.add(new Shape.Box(row, 0, null, Pen.solid(PALETTE.muted(), 0.8)));
            strip.bars().forEach(bar -> bar(bar, axis.box(strips.place(bar.from()), strips.place(bar.to()), row)));
            y += STRIP;
        }
    }

    private void bar(Handout.Bar bar, Rect box) {
        boolean free = bar.free();
        sketch.box(box, free ? PALETTE.background() : PALETTE.series(3), Pen.solid(PALETTE.text(), 1.2));
        sketch.label(
                box,
                free ? Typeface.SMALL : Typeface.STRONG,
                PALETTE.text(),
                free && bar.name().isEmpty() ? List.of("free") : Sketch.nameWordings(bar.name(), box));
    }

    private void need(double height) {
        if (y + height > bottom) {
            turn();
        }
    }

    private void turn() {
        if (y > COLUMN.y()) {
            pages.add(sketch.finish(WIDTH, HEIGHT));
            sketch = new Sketch();
            y = COLUMN.y();
        }
    }
}
