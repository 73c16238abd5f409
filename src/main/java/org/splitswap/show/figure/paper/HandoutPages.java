package org.splitswap.show.figure.paper;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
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
    private static final double BOTTOM = 990;

    private static final Rect COLUMN = new Rect(56, 52, WIDTH - 112, 0);
    private static final double LINE = 18;
    private static final double STRIP = 28;
    private static final double CELL_PADDING = 7;

    private final List<Figure> pages = new ArrayList<>();
    private Sketch sketch = new Sketch();
    private double y = COLUMN.y();

    private HandoutPages() {}

    public static List<Figure> of(Handout handout) {
        HandoutPages layout = new HandoutPages();
        handout.items().forEach(layout::add);
        layout.turn();
        return layout.pages;
    }

    private void add(Handout.Item item) {
        if (item instanceof Handout.Title title) {
            turn();
            words(title.text(), Poster.TITLE, 30);
        } else if (item instanceof Handout.Heading heading) {
            need(5 * LINE);
            words(heading.text(), new Typeface(15, true), 22);
        } else if (item instanceof Handout.Words words) {
            words(words.text(), Typeface.BODY, LINE);
        } else if (item instanceof Handout.Table table) {
            table(table.rows());
        } else {
            strips((Handout.Strips) item);
        }
        y += 8;
    }

    private void words(String text, Typeface face, double leading) {
        for (String line : face.wrap(text, COLUMN.width())) {
            need(leading);
            sketch.text(line, COLUMN.x(), y + leading / 2, Anchor.START, face, PALETTE.text());
            y += leading;
        }
    }

    /** Narrow columns keep their width, and the wide ones share what is left. */
    private void table(List<List<String>> rows) {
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
        double[] fitted = capped(widths, most).map(width -> width * stretch).toArray();
        for (int index = 0; index < rows.size(); index++) {
            row(rows.get(index), fitted, index == 0 ? Typeface.STRONG : Typeface.BODY);
        }
    }

    private static DoubleStream capped(double[] widths, double most) {
        return DoubleStream.of(widths).map(width -> Math.min(width, most));
    }

    private void row(List<String> cells, double[] widths, Typeface face) {
        List<List<String>> lines = IntStream.range(0, cells.size())
                .mapToObj(column -> face.wrap(cells.get(column), widths[column] - 2 * CELL_PADDING))
                .toList();
        double height = 6 + LINE * lines.stream().mapToInt(List::size).max().orElse(1);
        need(face.bold() ? 3 * height : height);
        double x = COLUMN.x();
        for (int column = 0; column < cells.size(); column++) {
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
        Axis axis = new Axis(
                new Range(0, strips.cells() * strips.unit()), COLUMN.across(COLUMN.x() + names, COLUMN.right() - 12));
        need(LINE + STRIP * Math.min(10, strips.rows().size()));
        for (int cell = 0; cell <= strips.cells(); cell += strips.cellsPerTick()) {
            sketch.text(
                    strips.tick().apply(cell * strips.unit()),
                    axis.x(cell * strips.unit()),
                    y + LINE / 2,
                    Anchor.MIDDLE,
                    Typeface.SMALL,
                    PALETTE.text());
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
                double x = axis.x(cell * strips.unit());
                sketch.line(
                        Pen.solid(PALETTE.line(), cell % strips.cellsPerTick() == 0 ? 1 : 0.4),
                        x,
                        row.y(),
                        x,
                        row.bottom());
            }
            sketch.add(new Shape.Box(row, 0, null, Pen.solid(PALETTE.muted(), 0.8)));
            strip.bars().forEach(bar -> bar(bar, axis.box(bar.from(), bar.to(), row)));
            y += STRIP;
        }
    }

    private void bar(Handout.Bar bar, Rect box) {
        boolean free = bar.name().isEmpty();
        sketch.box(box, free ? PALETTE.background() : PALETTE.series(3), Pen.solid(PALETTE.text(), 1.2));
        sketch.label(
                box,
                free ? Typeface.SMALL : Typeface.STRONG,
                PALETTE.text(),
                free ? List.of("free") : Sketch.nameWordings(bar.name(), box));
    }

    private void need(double height) {
        if (y + height > BOTTOM) {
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
