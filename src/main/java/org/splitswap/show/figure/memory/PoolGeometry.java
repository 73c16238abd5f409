package org.splitswap.show.figure.memory;

import java.util.Optional;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;

/**
 * Where the parts of the pool figure lie. Each block size has a row, and a block lies over its addresses.
 *
 * @param topSize the block size of the first row
 * @param bits where a block and its buddy are spelt out in binary; it has no height if they are not
 * @param counts where the free blocks of every order are counted; it has no height if there is no room for that
 */
public record PoolGeometry(Axis axis, long topSize, int rows, double rowHeight, Rect bar, Rect bits, Rect counts) {
    /** A sixth row has blocks a thirty-second of the width: the narrowest that still hold a letter. */
    private static final int MOST_ROWS = 6;

    static final double ORDER_COLUMN = 38;
    private static final double SIZE_COLUMN = 56;
    private static final double PAGES_COLUMN = 96;
    private static final double FREE_LIST_COLUMN = 112;
    private static final double HEADING = 18;
    private static final double BELOW_BAR = 32;
    private static final double LEAST_ROW = 18;
    private static final double MOST_ROW = 64;

    /** The least height that shows five rows. */
    public static final double LEAST_HEIGHT = HEADING + BELOW_BAR + 7 * LEAST_ROW;

    /** With no range given, it shows the whole pool, and closes in on any block that an event needs and is too small. */
    public static PoolGeometry of(Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        PoolLayout layout = viewpoint.run().layout();
        double bitsHeight = viewpoint.binary() ? BinaryAddresses.HEIGHT : 0;
        double countsHeight = area.height() - bitsHeight >= LEAST_HEIGHT + BuddyInfo.HEIGHT ? BuddyInfo.HEIGHT : 0;
        double room = area.height() - HEADING - BELOW_BAR - bitsHeight - countsHeight;
        double left = ORDER_COLUMN + (layout.conventions().page().isPresent() ? PAGES_COLUMN : SIZE_COLUMN);
        int sizes = Sizes.order(layout.maxBlock()) - Sizes.order(layout.minBlock()) + 1;
        int rows = Math.min(sizes, Math.max(3, Math.min(MOST_ROWS, (int) (room / LEAST_ROW) - 2)));
        double rowHeight = Math.min(MOST_ROW, room / (rows + 1.9));
        Range range = chosen.orElseGet(() -> follow(viewpoint, viewpoint.cursor() - 1, rows)
                .towards(follow(viewpoint, viewpoint.cursor(), rows), viewpoint.progress()));
        long covering = Sizes.ceilPowerOfTwo((long) (range.length() * 0.999));
        long topSize = Math.max(layout.minBlock() << (rows - 1), Math.min(layout.maxBlock(), covering));
        Rect plot =
                new Rect(area.x() + left, area.y() + HEADING, area.width() - left - FREE_LIST_COLUMN, rows * rowHeight);
        Rect bar = plot.band(plot.bottom() + 0.45 * rowHeight, 1.45 * rowHeight);
        Rect bits = plot.band(bar.bottom() + BELOW_BAR, bitsHeight).across(plot.x(), area.right());
        return new PoolGeometry(
                new Axis(range, plot), topSize, rows, rowHeight, bar, bits, bits.band(bits.bottom(), countsHeight));
    }

    public static Range whole(PoolLayout layout) {
        return new Range(0, layout.size());
    }

    long bottomSize() {
        return topSize >> (rows - 1);
    }

    /** The row of a block size. Blocks too large or too small for any row get the nearest. */
    Rect row(long size) {
        int index = Math.max(0, Math.min(rows - 1, Sizes.order(topSize) - Sizes.order(size)));
        return axis.plot().band(axis.plot().y() + index * rowHeight, rowHeight - Math.max(3, rowHeight / 7));
    }

    Rect inTree(Extent extent) {
        return in(extent, row(extent.size()));
    }

    Rect in(Extent extent, Rect row) {
        Rect box = axis.box(extent.offset(), extent.end(), row);
        return box.width() > 4 ? box.inset(1, 0) : box;
    }

    boolean shows(Extent extent) {
        return axis.shows(extent.offset(), extent.end());
    }

    double pixels(Extent extent) {
        return extent.size() / axis.perPixel();
    }

    private static Range follow(Viewpoint viewpoint, int cursor, int rows) {
        PoolLayout layout = viewpoint.run().layout();
        return viewpoint
                .eventAt(cursor)
                .flatMap(PoolGeometry::focus)
                .filter(extent -> extent.size() < layout.maxBlock() >> (rows - 1)
                        || extent.size() << (MOST_ROWS - 1) < layout.size())
                .map(extent -> {
                    long length = extent.size() << Math.max(2, Math.min(4, rows - 1));
                    return new Range(extent.offset() & -length, (extent.offset() & -length) + length)
                            .within(whole(layout), 1);
                })
                .orElse(whole(layout));
    }

    /** The smallest extent that must be seen to follow an event. */
    private static Optional<Extent> focus(Event event) {
        boolean halves = event instanceof BuddyEvent.Split || event instanceof BuddyEvent.Merge;
        return event instanceof PoolEvent change
                ? change.place().map(extent -> halves ? extent.lower() : extent)
                : Optional.empty();
    }
}
