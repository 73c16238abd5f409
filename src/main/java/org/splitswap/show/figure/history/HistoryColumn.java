package org.splitswap.show.figure.history;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolView;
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

/** One pool's strips, rows and ruler in a {@link HistoryFigure}. */
record HistoryColumn(History history, History.Pool pool, double operation, Target selection, Palette palette) {
    /** About how many things a poster's row can tell apart. */
    private static final int MARKS_A_ROW = 150;

    void draw(Sketch sketch, HistoryRows rows, Axis axis) {
        if (isOneOfSeveral()) {
            sketch.text(
                    RightToLeft.isolate(
                            Typeface.STRONG.shorten(pool.name(), axis.plot().width())),
                    axis.plot().x(),
                    rows.overview().y() - HistoryFigure.HEADING / 2,
                    Anchor.START,
                    Typeface.STRONG,
                    palette.text());
        }
        for (int index = 0; index < rows.strips().size(); index++) {
            strip(sketch, rows.strips().get(index), axis, rows.strip(index));
        }
        Operations operations = pool.operations();
        for (int row = rows.first(); row <= last(); row++) {
            double position = operations.positionAt(Math.min(row, operation));
            double arrived = row <= operation || row > operations.count() || row == rows.first() || isOneOfSeveral()
                    ? 1
                    : Math.min(1, position - operations.cursorBefore(row));
            Rect place = rows.row(row - 1 + arrived * arrived * (3 - 2 * arrived));
            Viewpoint viewpoint = new Viewpoint(pool.run(), position, selection, palette);
            sketch.box(extent(axis, place), grey(), null);
            AddressBar bar = AddressBar.historic(sketch, viewpoint, axis, place);
            if (row <= operation && operations.fails(row)) {
                refusal(sketch, viewpoint, axis, place, operations.get(row));
            } else {
                bar.draw();
            }
            if (row <= operation) {
                smallPlace(row)
                        .map(block -> block.offset() + block.size() / 2.0)
                        .filter(axis.range()::contains)
                        .ifPresent(middle -> pointer(sketch, axis.x(middle), place.y()));
            }
            if (row == last()) {
                ruler(sketch, bar, axis, place);
            }
        }
    }

    /** A card's own addresses are too long for ticks, so a snapshot has only its ends. */
    private void ruler(Sketch sketch, AddressBar bar, Axis axis, Rect row) {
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
    private Optional<Extent> smallPlace(int row) {
        return pool.operations()
                .place(row)
                .filter(block -> block.size() <= history.usual().length() / (isOneOfSeveral() ? 16 : 32));
    }

    void pointer(Sketch sketch, double x, double top) {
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
        String words = asked instanceof Operation.Request request && !isOneOfSeveral()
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
    private void strip(Sketch sketch, int shown, Axis axis, Rect place) {
        Viewpoint viewpoint = new Viewpoint(pool.run(), pool.operations().cursorAfter(shown), selection, palette);
        sketch.box(extent(axis, place), palette.wash(), null);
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

    private Rect extent(Axis axis, Rect row) {
        boolean given = pool.run().layout().allocator() != AllocatorKind.PYTORCH;
        return axis.box(0, given ? pool.run().layout().size() : history.whole().to(), row);
    }

    /** What shows where there is neither a block nor a hole. */
    Colour grey() {
        return pool.run().layout().conventions().holes().isEmpty() ? palette.wash() : palette.line();
    }

    /** Whether its last row has blocks that a poster cannot tell apart. */
    boolean isCrowded() {
        Range range = history.usual();
        PoolView state = pool.run()
                .trace()
                .stateAt(pool.operations().cursorAfter(last()))
                .pool();
        return patches(state, range, (long) (range.length() / MARKS_A_ROW)).stream()
                .anyMatch(patch ->
                        patch.pieces() > 1 && patch.freeBytes() < patch.extent().size());
    }

    private static List<Patch> patches(PoolView pool, Range range, long grain) {
        long from = (long) Math.max(0, range.from());
        return Patch.gathered(pool.patches(new Extent(from, (long) Math.ceil(range.to()) - from), grain), grain);
    }

    Colour crowd(double used) {
        return palette.background().towards(palette.text(), 0.3 + 0.5 * used);
    }

    boolean hasPointer() {
        return IntStream.rangeClosed(1, last()).anyMatch(row -> smallPlace(row).isPresent());
    }

    private boolean isOneOfSeveral() {
        return history.pools().size() > 1;
    }

    private int last() {
        return (int) Math.ceil(operation);
    }
}
