package org.splitswap.show.figure.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.pool.BuddyNotation;
import org.splitswap.show.narrate.pool.Notation;

/** How many blocks of every order are free, lowest order first, as in Linux's {@code /proc/buddyinfo}. */
final class BuddyInfo {
    static final double HEIGHT = 32;

    private static final double DIGIT = 8.5;
    private static final double LEAST_GAP = 4;
    private static final double MOST_GAP = 26;
    private static final String SOURCE = "as in /proc/buddyinfo";

    private record Column(long size, String order, int count) {
        double width() {
            return DIGIT * Math.max(order.length(), Integer.toString(count).length());
        }
    }

    private BuddyInfo() {}

    static void draw(Sketch sketch, Rect area, BuddyState pool, Palette palette) {
        double orderY = area.y() + 8;
        double countY = area.y() + 23;
        sketch.text("Order", area.x() - 8, orderY, Shape.Anchor.END, Typeface.SMALL, palette.muted());
        sketch.text("Free blocks", area.x() - 8, countY, Shape.Anchor.END, Typeface.SMALL, palette.text());
        List<Column> columns = columns(pool, area.width());
        double spare =
                area.width() - columns.stream().mapToDouble(Column::width).sum();
        double gap = Math.min(MOST_GAP, spare / Math.max(1, columns.size()));
        double x = area.x();
        for (Column column : columns) {
            Rect cell = area.across(x, x + column.width() + gap);
            boolean any = column.count() > 0;
            if (any) {
                sketch.box(cell.inset(1, 0), palette.wash(), null);
            }
            sketch.text(column.order(), cell.centreX(), orderY, Shape.Anchor.MIDDLE, Typeface.SMALL, palette.muted());
            sketch.text(
                    Integer.toString(column.count()),
                    cell.centreX(),
                    countY,
                    Shape.Anchor.MIDDLE,
                    any ? Typeface.STRONG : Typeface.SMALL,
                    any ? palette.text() : palette.muted());
            sketch.spot(
                    cell,
                    Target.none(),
                    () -> Counts.of(column.count(), "free block") + " of "
                            + Notation.of(pool.layout()).size(column.size()));
            x = cell.right();
        }
        if (x + 12 + Typeface.SMALL.width(SOURCE) <= area.right()) {
            sketch.text(SOURCE, x + 12, countY, Shape.Anchor.START, Typeface.SMALL, palette.muted());
        }
    }

    /** Where not all fit, the lowest orders with nothing free give way first, and then the lowest of the rest. */
    private static List<Column> columns(BuddyState pool, double width) {
        BuddyNotation orders = new BuddyNotation(pool.layout());
        List<Column> columns = new ArrayList<>();
        for (long size = pool.layout().minBlock(); size <= pool.layout().maxBlock(); size *= 2) {
            OptionalInt order = orders.order(size);
            columns.add(new Column(
                    size,
                    order.isPresent() ? Integer.toString(order.getAsInt()) : Sizes.format(size),
                    pool.freeCount(size)));
        }
        while (!columns.isEmpty()
                && columns.stream()
                                .mapToDouble(column -> column.width() + LEAST_GAP)
                                .sum()
                        > width) {
            columns.remove(columns.stream()
                    .filter(column -> column.count() == 0)
                    .findFirst()
                    .orElse(columns.get(0)));
        }
        return columns;
    }
}
