package org.splitswap.show.figure.warp;

import java.util.Comparator;
import java.util.List;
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

/** What the buffers hold while no lane touches them: a row each, from the first cell that the record has. */
record RestingMemory(Sketch sketch, WarpScene scene, LaneColumns columns) {
    private static final double ROW = 44;
    private static final double CELLS = 24;
    private static final double NARROWEST = 26;
    private static final double WIDEST = 110;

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

    void draw(Rect area) {
        List<Region> regions = scene.after.regions().stream()
                .filter(region -> !region.cells().isEmpty())
                .limit((long) (area.height() / ROW))
                .toList();
        double y = area.y() + Math.min(14, area.height() - regions.size() * ROW);
        if (!regions.isEmpty()) {
            sketch.line(Shape.Pen.solid(scene.palette.line(), 1), area.x(), area.y() - 2, area.right(), area.y() - 2);
        }
        for (Region region : regions) {
            region(region, area.band(y + 2, CELLS));
            y += ROW;
        }
    }

    private void region(Region region, Rect row) {
        Palette palette = scene.palette;
        Rect plot = columns.plot(row);
        name(region, columns.names(row));
        List<Cell> cells = region.cells().first((int) (plot.width() / NARROWEST));
        String longest = cells.stream()
                .map(Cell::value)
                .max(Comparator.comparingInt(String::length))
                .orElseThrow();
        double width = Math.max(
                Math.max(NARROWEST, plot.width() / Math.max(16, scene.width())),
                Math.min(WIDEST, Typeface.SMALL.width(longest) + 8));
        double clearFrom = plot.x();
        for (int at = 0; at < cells.size() && (at + 1) * width <= plot.width() + 0.5; at++) {
            Cell cell = cells.get(at);
            Rect place = plot.across(plot.x() + at * width, plot.x() + (at + 1) * width)
                    .inset(0.7, 0);
            boolean written = cell.writer() != Cell.NOBODY;
            boolean skips = at > 0 && cells.get(at - 1).index() != cell.index() - 1;
            sketch.box(
                    place,
                    written ? scene.tint(AccessBand.colour(Observer.Access.WRITE, palette)) : null,
                    Shape.Pen.solid(palette.line(), 1));
            sketch.label(
                    place,
                    new Typeface(13, written),
                    written ? palette.text() : palette.muted(),
                    List.of(cell.value(), Typeface.SMALL.shorten(cell.value(), width - 6)));
            if (region.space() == Space.GLOBAL
                    && (skips || (long) cell.index() * region.cellBytes() % Footprint.SECTOR_BYTES == 0)) {
                sketch.line(
                        Shape.Pen.solid(palette.muted(), 2),
                        place.x() - 0.7,
                        row.y() - 2,
                        place.x() - 0.7,
                        row.bottom() + 2);
            }
            String index = "[" + cell.index() + "]";
            Typeface small = new Typeface(10.5, false);
            if ((at % 4 == 0 || skips || width > 30)
                    && place.x() >= clearFrom
                    && place.x() + small.width(index) < plot.right()) {
                sketch.text(index, place.x() + 1, row.bottom() + 8, Shape.Anchor.START, small, palette.muted());
                clearFrom = place.x() + small.width(index) + 4;
            }
            sketch.spot(
                    place,
                    Target.none(),
                    () -> words(region, cell.index())
                            + (written ? "\nWritten last by the work-item with local id " + cell.writer() : ""));
        }
    }

    private void name(Region region, Rect names) {
        String space = Keywords.of(region.space());
        sketch.text(
                Typeface.STRONG.shorten(region.name(), names.width()),
                names.x(),
                names.y() + 7,
                Shape.Anchor.START,
                Typeface.STRONG,
                scene.palette.text());
        sketch.text(
                Typeface.SMALL.shorten(space + " · " + Counts.format(region.count()), names.width()),
                names.x(),
                names.y() + 22,
                Shape.Anchor.START,
                Typeface.SMALL,
                scene.palette.muted());
        sketch.spot(
                names,
                Target.none(),
                () -> "%s: %s of %s in %s memory"
                        .formatted(region.name(), Counts.of(region.count(), "element"), region.cellType(), space));
    }
}
