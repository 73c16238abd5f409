package org.splitswap.show.figure.warp;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.Footprint;
import org.splitswap.runtime.simt.trace.Cell;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** What the buffers hold that no access has on show: a few rows each, from the first cell that the record has. */
record RestingMemory(Sketch sketch, WarpScene scene, LaneColumns columns) {
    private static final double ROW = 44;
    private static final double CELLS = 26;
    private static final int MOST_ROWS = 2;
    private static final double NARROWEST = 26;
    private static final double WIDEST = 110;
    private static final Typeface SMALLEST = new Typeface(11.5, true);
    private static final double LARGEST = 15;
    private static final Typeface INDEX = new Typeface(10.5, false);

    /** The cells of a region that are drawn, so many to a row, and each so wide. */
    private record Grid(Region region, List<Cell> cells, int across, double width, double textSize) {
        int rows() {
            return (cells.size() + across - 1) / across;
        }
    }

    /** A cell's name and what it holds. */
    static String words(Region region, int index) {
        if (index < 0 || index >= region.count()) {
            return "%s is outside: there %s only %s"
                    .formatted(
                            region.nameOf(index),
                            region.count() == 1 ? "is" : "are",
                            Counts.of(region.count(), "element"));
        }
        return region.nameOf(index)
                + region.cell(index)
                        .map(cell ->
                                cell.value().equals(LaneVariable.UNSET) ? " has no value yet" : " = " + cell.value())
                        .orElse("");
    }

    /** If not all fit, the later ones are drawn: what a kernel writes usually follows what it reads. */
    void draw(Rect area) {
        Set<String> shown =
                scene.played.stream().map(played -> played.region().name()).collect(Collectors.toSet());
        List<Region> all = scene.said().regions().stream()
                .filter(region -> !region.cells().isEmpty() && !shown.contains(region.name()))
                .toList();
        int room = (int) Math.max(0, area.height() / ROW);
        Deque<Grid> grids = new ArrayDeque<>();
        for (int at = all.size() - 1; at >= 0 && room > 0; at--) {
            grids.addFirst(grid(all.get(at), columns.plot(area).width(), room));
            room -= grids.getFirst().rows();
        }
        if (grids.isEmpty()) {
            return;
        }
        sketch.line(Shape.Pen.solid(scene.palette.line(), 1), area.x(), area.y() - 2, area.right(), area.y() - 2);
        double y = area.y() + 3;
        for (Grid grid : grids) {
            region(grid, area.band(y, CELLS));
            y += ROW * grid.rows();
        }
    }

    /** A region takes more than one row only if it is then whole. */
    private Grid grid(Region region, double room, int spareRows) {
        List<Cell> cells = region.cells().first(MOST_ROWS * (int) (room / NARROWEST));
        double needed = cells.stream()
                .mapToDouble(cell -> SMALLEST.width(Fractions.rounded(cell.value())) + 7)
                .max()
                .orElse(0);
        int fitting = Math.max(1, (int) (room / Math.min(WIDEST, Math.max(NARROWEST, needed))));
        // Rows of 8, 16 or 32 are easy to count in, and put a cell under the lane of its number.
        int across = region.count() <= fitting ? region.count() : Integer.highestOneBit(fitting);
        int count = region.count() <= Math.min(MOST_ROWS, spareRows) * across ? region.count() : across;
        double width = count < region.count()
                ? room / across
                : Math.min(room / across, Math.max(columns.pitch(), room / fitting));
        return new Grid(
                region,
                cells.subList(0, Math.min(count, cells.size())),
                across,
                width,
                Math.max(SMALLEST.size(), Math.min(LARGEST, SMALLEST.size() * width / (1.08 * needed))));
    }

    private void region(Grid grid, Rect row) {
        Rect plot = columns.plot(row);
        Region region = grid.region();
        List<Cell> cells = grid.cells();
        int across = grid.across();
        double width = grid.width();
        name(region, columns.names(row), cells.size());
        double clearFrom = 0;
        for (int at = 0; at < cells.size(); at++) {
            int line = at / across;
            Cell cell = cells.get(at);
            Rect place = new Rect(plot.x() + at % across * width, row.y() + line * ROW, width, CELLS).inset(0.7, 0);
            boolean skips = at > 0 && cells.get(at - 1).index() != cell.index() - 1;
            cell(grid, cell, place, skips);
            String index = region.nameOf(cell.index()).substring(region.name().length());
            if (!index.isEmpty()
                    && (at % across == 0 || ((at % 4 == 0 || skips || width > 34) && place.x() >= clearFrom))
                    && place.x() + 1 + INDEX.width(index) < plot.right()) {
                sketch.text(index, place.x() + 1, place.bottom() + 7, Shape.Anchor.START, INDEX, scene.palette.muted());
                clearFrom = place.x() + INDEX.width(index) + 4;
            }
        }
    }

    /** A stroke before it marks the start of a sector. */
    private void cell(Grid grid, Cell cell, Rect place, boolean skips) {
        Region region = grid.region();
        Palette palette = scene.palette;
        boolean written = cell.writer() != Cell.NOBODY;
        String value = Fractions.rounded(cell.value());
        sketch.box(
                place,
                written ? scene.tint(AccessBand.colour(Observer.Access.WRITE, palette)) : null,
                Shape.Pen.solid(palette.line(), 1));
        sketch.label(
                place,
                new Typeface(grid.textSize(), written),
                written ? palette.text() : palette.muted(),
                List.of(value, SMALLEST.shorten(value, place.width() - 4)));
        if (region.space() == Space.GLOBAL
                && (skips || (long) cell.index() * region.cellBytes() % Footprint.SECTOR_BYTES == 0)) {
            sketch.line(
                    Shape.Pen.solid(palette.muted(), 2),
                    place.x() - 0.7,
                    place.y() - 2,
                    place.x() - 0.7,
                    place.bottom() + 2);
        }
        sketch.spot(
                place,
                Target.none(),
                () -> words(region, cell.index())
                        + (written
                                ? "\nColoured, since this group has written it: last, the work-item with local id "
                                        + cell.writer()
                                : ""));
    }

    private void name(Region region, Rect names, int shown) {
        String space = Keywords.of(region.space());
        String extent = space + " · " + (shown < region.count() ? shown + " of " : "") + Counts.format(region.count());
        sketch.text(
                Typeface.STRONG.shorten(region.name(), names.width()),
                names.x(),
                names.y() + 7,
                Shape.Anchor.START,
                Typeface.STRONG,
                scene.palette.text());
        sketch.text(
                INDEX.width(extent) <= names.width() ? extent : space + " · in part",
                names.x(),
                names.y() + 22,
                Shape.Anchor.START,
                INDEX,
                scene.palette.muted());
        sketch.spot(
                names,
                Target.none(),
                () -> "%s: %s of %s in %s memory.%s"
                        .formatted(
                                region.name(),
                                Counts.of(region.count(), "element"),
                                region.cellType(),
                                space,
                                region.space() == Space.GLOBAL ? " A stroke marks where a sector starts." : ""));
    }
}
