package org.splitswap.show.figure.history;

import org.splitswap.runtime.memory.PoolView;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.compare.Operations;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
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

    private static final double HEADING = 22;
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

    /** About how many things a poster's row can tell apart. */
    private static final int MARKS_A_ROW = 150;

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
                column(sketch, history.pools().get(index), rows, axis(area, range, index % columns));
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
        if (history.pools().stream()
                .anyMatch(pool -> IntStream.rangeClosed(1, last())
                        .anyMatch(row -> smallPlace(pool, row).isPresent()))) {
            key.accept("where a small block came or went", rect -> pointer(sketch, rect.centreX(), rect.y() + 4));
        }
        if (history.pools().stream().anyMatch(this::isCrowded)) {
            key.accept("too small to draw: darker is fuller", rect -> sketch.box(rect, crowd(0.7), null));
        }
        history.greyMeans()
                .ifPresent(words -> key.accept(
                        words, rect -> sketch.box(rect, grey(history.pools().get(0)), null)));
    }

    /** Whether its last row has blocks that a poster cannot tell apart. */
    private boolean isCrowded(History.Pool pool) {
        Range range = history.usual();
        PoolView state = pool.run().trace().stateAt(pool.operations().cursorAfter(last())).pool();
        return patches(state, range, (long) (range.length() / MARKS_A_ROW)).stream()
                .anyMatch(patch -> patch.pieces() > 1 && patch.freeBytes() < patch.extent().size());
    }

    private static List<Patch> patches(PoolView pool, Range range, long grain) {
        long from = (long) Math.max(0, range.from());
        return Patch.gathered(pool.patches(new Extent(from, (long) Math.ceil(range.to()) - from), grain), grain);
    }

    private Colour crowd(double used) {
        return palette.background().towards(palette.text(), 0.3 + 0.5 * used);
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

    private void column(Sketch sketch, History.Pool pool, HistoryRows rows, Axis axis) {
        if (heading() > 0) {
            sketch.text(
                    RightToLeft.isolate(
                            Typeface.STRONG.shorten(pool.name(), axis.plot().width())),
                    axis.plot().x(),
                    rows.overview().y() - HEADING / 2,
                    Anchor.START,
                    Typeface.STRONG,
                    palette.text());
        }
        for (int index = 0; index < rows.strips().size(); index++) {
            strip(sketch, pool, rows.strips().get(index), axis, rows.strip(index));
        }
        Operations operations = pool.operations();
        for (int row = rows.first(); row <= last(); row++) {
            double position = operations.positionAt(Math.min(row, operation));
            double arrived = row <= operation || row > operations.count() || row == rows.first() || heading() > 0
                    ? 1
                    : Math.min(1, position - operations.cursorBefore(row));
            Rect place = rows.row(row - 1 + arrived * arrived * (3 - 2 * arrived));
            Viewpoint viewpoint = new Viewpoint(pool.run(), position, selection, palette);
            sketch.box(extent(pool, axis, place), grey(pool), null);
            AddressBar bar = AddressBar.historic(sketch, viewpoint, axis, place);
            if (row <= operation && operations.fails(row)) {
                refusal(sketch, viewpoint, axis, place, operations.get(row));
            } else {
                bar.draw();
            }
            if (row <= operation) {
                smallPlace(pool, row)
                        .map(block -> block.offset() + block.size() / 2.0)
                        .filter(axis.range()::contains)
                        .ifPresent(middle -> pointer(sketch, axis.x(middle), place.y()));
            }
            if (row == last()) {
                ruler(sketch, pool, bar, axis, place);
            }
        }
    }

    /** A card's own addresses are too long for ticks, so a snapshot has only its ends. */
    private void ruler(Sketch sketch, History.Pool pool, AddressBar bar, Axis axis, Rect row) {
        if (pool.run().scenario().snapshot().isEmpty()) {
            bar.ruler(history.whole());
            return;
        }
        Rect plot = axis.plot();
        double y = row.bottom() + 14;
        sketch.text(
                "0x" + Long.toHexString((long) axis.range().from()),
                plot.x(),
                y,
                Anchor.START,
                Typeface.SMALL,
                palette.muted());
        sketch.text(
                Sizes.format((long) axis.range().length()) + " further",
                plot.right(),
                y,
                Anchor.END,
                Typeface.SMALL,
                palette.muted());
    }

    /** An operation's block, if it is so small that the eye would miss the change. */
    private Optional<Extent> smallPlace(History.Pool pool, int row) {
        return pool.operations()
                .place(row)
                .filter(block -> block.size() < history.usual().length() / (heading() > 0 ? 16 : 32));
    }

    private void pointer(Sketch sketch, double x, double top) {
        float[] corners = {
            (float) x,
            (float) top + 7,
            (float) x - 5,
            (float) top - 2,
            (float) x + 5,
            (float) top - 2,
            (float) x,
            (float) top + 7
        };
        sketch.add(new Shape.Lines(List.of(corners), palette.text(), Shape.Pen.solid(palette.background(), 1)));
    }

    /** The refusal lies over the pool, and takes the place of the labels that it would cover. */
    private void refusal(Sketch sketch, Viewpoint viewpoint, Axis axis, Rect place, Operation asked) {
        Sketch under = new Sketch();
        AddressBar.historic(under, viewpoint, axis, place).draw();
        Figure row = under.finish(0, 0);
        String words = asked instanceof Operation.Request request && heading() == 0
                ? "no room for " + request.name()
                : "no room";
        double half = Typeface.STRONG.width(words) / 2 + 8;
        double middle = axis.plot().centreX();
        row.shapes().stream()
                .filter(shape -> !(shape instanceof Shape.Text text)
                        || text.left() > middle + half
                        || text.left() + text.face().width(text.text()) < middle - half)
                .forEach(sketch::add);
        row.spots().forEach(spot -> sketch.spot(spot.rect(), spot.target(), spot.tip()));
        sketch.tag(words, middle, place.centreY(), axis.plot(), palette.alert());
    }

    /** Only what is in use, with no words or outlines. */
    private void strip(Sketch sketch, History.Pool pool, int shown, Axis axis, Rect place) {
        Viewpoint viewpoint = new Viewpoint(pool.run(), pool.operations().cursorAfter(shown), selection, palette);
        sketch.box(extent(pool, axis, place), palette.wash(), null);
        for (Patch patch : patches(viewpoint.after().pool(), axis.range(), (long) (8 * axis.perPixel()))) {
            double used = 1 - (double) patch.freeBytes() / patch.extent().size();
            Rect box = axis.box(patch.extent().offset(), patch.extent().end(), place);
            if (used > 0) {
                Colour colour = patch.block()
                        .map(block -> viewpoint.colourOf(block.name()))
                        .orElseGet(() -> crowd(used));
                sketch.add(new Shape.Box(box.across(box.x(), box.x() + Math.max(1, box.width())), 0, colour, null));
            }
        }
        sketch.spot(
                place.across(axis.plot().x(), axis.plot().right()),
                Target.none(),
                () -> shown == 0
                        ? "At the start"
                        : "After operation " + Counts.format(shown) + ": " + history.asked(shown));
    }

    private Rect extent(History.Pool pool, Axis axis, Rect row) {
        boolean given = pool.run().layout().allocator() != AllocatorKind.PYTORCH;
        return axis.box(0, given ? pool.run().layout().size() : history.whole().to(), row);
    }

    /** What shows where there is neither a block nor a hole. */
    private Colour grey(History.Pool pool) {
        return pool.run().layout().conventions().holes().isEmpty() ? palette.wash() : palette.line();
    }
}
