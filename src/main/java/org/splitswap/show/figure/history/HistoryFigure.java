package org.splitswap.show.figure.history;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.compare.Operations;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.figure.pool.AddressBar;
import org.splitswap.show.narrate.pool.Notation;

/**
 * The textbook's picture: a row of memory after each operation. Several pools stand side by side, and go on in a band below
 * where they would be too narrow.
 *
 * <p>An operation's row starts as a copy of the one above, slides down during its first event, and then changes as the
 * pool does.
 *
 * @param operation how many are done, and the share of the next that is
 */
public record HistoryFigure(History history, double operation, Target selection, Palette palette) {
    /** Three rows and the ruler. */
    public static final double LEAST_HEIGHT = 104;

    static final double HEADING = 22;
    private static final double LEAST_COLUMN = 190;
    private static final double ROOMY_COLUMN = 400;
    private static final double MOST_LABEL = 190;
    private static final double BAND_GAP = 4;

    /** The labels' column is as wide as so many of them need, taken from all over the run. */
    private static final int LABELS_MEASURED = 48;

    // On paper a few rows are roomy, and more get tighter. Past so many, the earlier ones become strips.
    private static final double ROOMY_PITCH = 36;
    private static final double ROOMY_HEIGHT = 400;
    private static final double MOST_HEIGHT_OF_BANDS = 620;
    private static final int MOST_ROWS = 41;
    private static final int ROWS_OF_LONG_RUN = 27;

    /** The history of the run that is looked at, up to its cursor. */
    public static HistoryFigure of(Viewpoint viewpoint) {
        return new HistoryFigure(
                History.of(viewpoint.run()),
                Operations.of(viewpoint.run()).operationAt(viewpoint.position()),
                viewpoint.selection(),
                viewpoint.palette());
    }

    /** Its height on paper, with room for the rows that are still to come. */
    public double roomyHeight(double width) {
        int bands = bands(new Rect(0, 0, width, MOST_HEIGHT_OF_BANDS));
        int all = history.operations() + 1;
        int rows = all * bands <= MOST_ROWS ? all : Math.min(all, Math.max(9, ROWS_OF_LONG_RUN / bands));
        double pitch =
                Math.max(HistoryRows.LEAST_PITCH + 2, Math.min(ROOMY_PITCH, Math.floor(ROOMY_HEIGHT / (rows * bands))));
        return bands * (rows * pitch + aroundRows());
    }

    public void draw(Sketch sketch, Rect area, Range range) {
        int bands = bands(area);
        int columns = columns(area);
        for (int band = 0; band < bands; band++) {
            HistoryRows rows = rows(area, band);
            labels(sketch, rows, area.across(area.x(), area.x() + gutter(area)));
            for (int index = band * columns; index < Math.min(history.pools().size(), (band + 1) * columns); index++) {
                column(history.pools().get(index)).draw(sketch, rows, axis(area, range, index % columns));
            }
        }
    }

    /** Where the addresses of the column nearest to some x lie. */
    public Axis axisAt(Rect area, Range range, double x) {
        double share = (x - area.x() - gutter(area)) / (area.width() - gutter(area));
        return axis(area, range, Math.max(0, Math.min(columns(area) - 1, (int) (share * columns(area)))));
    }

    /** The operation whose label or strip is at a point. */
    public OptionalInt operationAt(Rect area, double x, double y) {
        for (int band = 0; band < bands(area); band++) {
            HistoryRows rows = rows(area, band);
            for (int index = 0; index < rows.strips().size(); index++) {
                if (rows.strip(index).inset(0, -0.5).contains(x, y)) {
                    return OptionalInt.of(rows.strips().get(index));
                }
            }
            for (int row = rows.first(); row <= last() && x <= area.x() + gutter(area); row++) {
                if (rows.row(row).contains(x, y)) {
                    return OptionalInt.of(row);
                }
            }
        }
        return OptionalInt.empty();
    }

    /** Names its marks for an export's legend, each with a way to draw it. */
    public void keys(Sketch sketch, BiConsumer<String, Consumer<Rect>> key) {
        key.accept("a block, with its size", rect -> sketch.box(rect, palette.series(0), null));
        key.accept("internal fragmentation", rect -> sketch.hatch(rect, palette.series(0)));
        key.accept("free", rect -> sketch.box(rect, null, AddressBar.historicHole(palette)));
        List<HistoryColumn> columns = history.pools().stream().map(this::column).toList();
        HistoryColumn first = columns.get(0);
        if (columns.stream().anyMatch(HistoryColumn::hasPointer)) {
            key.accept("where a small block came or went", rect -> first.pointer(sketch, rect.centreX(), rect.y() + 4));
        }
        if (columns.stream().anyMatch(HistoryColumn::isCrowded)) {
            key.accept("too small to draw: stronger is fuller", rect -> sketch.box(rect, first.crowd(0.7), null));
        }
        history.greyMeans().ifPresent(words -> key.accept(words, rect -> sketch.box(rect, first.grey(), null)));
    }

    private HistoryColumn column(History.Pool pool) {
        return new HistoryColumn(history, pool, operation, selection, palette);
    }

    private int last() {
        return (int) Math.ceil(operation);
    }

    private double heading() {
        return history.pools().size() > 1 ? HEADING : 0;
    }

    /** The height that a band needs above and below its rows. */
    private double aroundRows() {
        return heading() + AddressBar.RULER_HEIGHT + BAND_GAP;
    }

    /** As many as keep the columns legible, and more to make them roomy while every row still fits. */
    private int bands(Rect area) {
        double width = area.width() - gutter(area);
        int pools = history.pools().size();
        double least = Math.ceil(pools / Math.max(1, Math.floor(width / LEAST_COLUMN)));
        double roomy = Math.ceil(pools / Math.max(1, Math.floor(width / ROOMY_COLUMN)));
        double fitting =
                Math.floor(area.height() / ((history.operations() + 1) * HistoryRows.LEAST_PITCH + aroundRows()));
        return (int) Math.ceil(pools / Math.ceil(pools / Math.max(least, Math.min(roomy, fitting))));
    }

    private int columns(Rect area) {
        return (int) Math.ceil((double) history.pools().size() / bands(area));
    }

    /** The widest digit is 4. */
    private double numberWidth() {
        return Typeface.SMALL.width(
                        "4".repeat(Integer.toString(history.operations()).length()))
                + 8;
    }

    private double gutter(Rect area) {
        int stride = 1 + history.operations() / LABELS_MEASURED;
        double widest = IntStream.iterate(0, row -> row <= history.operations(), row -> row + stride)
                .mapToDouble(row -> Typeface.STRONG.width(Typeface.STRONG.shorten(history.asked(row), MOST_LABEL)))
                .max()
                .orElse(0);
        return Math.min(area.width() / 3, numberWidth() + Math.ceil(widest) + (stride > 1 ? 16 : 2));
    }

    private HistoryRows rows(Rect area, int band) {
        double height = area.height() / bands(area);
        return HistoryRows.of(
                area.band(area.y() + band * height + heading(), height - aroundRows()), last(), history.operations());
    }

    /** Each side leaves room for half of an address. */
    private Axis axis(Rect area, Range range, int column) {
        double width = (area.width() - gutter(area)) / columns(area);
        double left = area.x() + gutter(area) + column * width;
        Notation notation = Notation.of(history.pools().get(0).run().layout());
        double before = Math.max(
                10, Typeface.SMALL.width(notation.address((long) history.whole().from())) / 2 + 2);
        double after = Math.max(
                18, Typeface.SMALL.width(notation.address((long) history.whole().to())) / 2 + 2);
        return new Axis(
                range, area.across(left + (column == 0 && columns(area) == 1 ? 10 : before), left + width - after));
    }

    private void labels(Sketch sketch, HistoryRows rows, Rect gutter) {
        if (!rows.strips().isEmpty()) {
            List<String> lines = List.of(
                    "0 to " + Counts.format(rows.first() - 1),
                    rows.stride() == 1 ? "" : "one in " + Counts.format(rows.stride()));
            boolean twoLines = rows.overview().height() >= 2 * HistoryRows.LEAST_PITCH;
            for (int line = 0; line < (twoLines ? 2 : 1); line++) {
                sketch.text(
                        Typeface.SMALL.shorten(lines.get(line), gutter.width()),
                        gutter.x(),
                        rows.overview().y() + 7 + 15 * line,
                        Anchor.START,
                        Typeface.SMALL,
                        palette.muted());
            }
        }
        double left = gutter.x() + numberWidth();
        for (int row = rows.first(); row <= last(); row++) {
            Rect place = rows.row(row).across(gutter.x(), gutter.right());
            // The last row is in bold while it is the one being talked about, which a finished history has none of.
            Typeface face = row == last() && operation < history.operations() ? Typeface.STRONG : Typeface.BODY;
            String asked = history.asked(row);
            if (row > 0) {
                sketch.text(
                        Integer.toString(row), left - 8, place.centreY(), Anchor.END, Typeface.SMALL, palette.muted());
            }
            sketch.text(
                    face.shorten(asked, gutter.right() - left),
                    left,
                    place.centreY(),
                    Anchor.START,
                    face,
                    palette.text());
            sketch.spot(place, Target.none(), () -> asked);
        }
    }
}
