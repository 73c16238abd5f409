package org.splitswap.show.figure.slab;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Phrases;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.slab.Slab;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.SlabWords;

/** One slab with its objects: as a grid where they are large enough to tell apart, and otherwise as a strip by address. */
record SlabFigure(Sketch sketch, Viewpoint viewpoint, SlabWords words, Slab slab) {
    private static final double LEAST_CELL = 4;
    private static final double CAPTION = 14;

    void draw(Rect place) {
        Palette palette = viewpoint.palette();
        Notation notation = Notation.of(words.pool().layout());
        Rect box = place;
        if (place.height() >= 2.6 * CAPTION) {
            box = place.band(place.y() + CAPTION, place.height() - CAPTION);
            String at = "at " + notation.address(slab.page().offset());
            String use = at + " · " + Counts.format(slab.inUse()) + " of " + Counts.format(slab.capacity());
            sketch.label(
                    place.band(place.y() - 1, CAPTION),
                    Typeface.SMALL,
                    palette.muted(),
                    List.of(use + " in use", use, at));
        }
        sketch.box(box, palette.background(), Shape.Pen.solid(palette.muted(), 1.2));
        sketch.spot(
                place,
                new Target.OfExtent(slab.page()),
                () -> "%s: %s, with %s\nClick to zoom in"
                        .formatted(
                                Phrases.capitalised(words.the(slab)), Keywords.of(slab.fill()), SlabWords.use(slab)));
        Rect inside = box.inset(2, 2);
        int lines = (int) Math.max(
                1,
                Math.min(
                        inside.height() / LEAST_CELL,
                        Math.round(Math.sqrt(slab.capacity() * inside.height() / inside.width()))));
        int across = (slab.capacity() + lines - 1) / lines;
        if (inside.width() / across < LEAST_CELL) {
            strip(inside);
            return;
        }
        double width = inside.width() / across;
        double height = inside.height() / lines;
        for (int index = 0; index < slab.capacity(); index++) {
            int line = index / across;
            object(
                    slab.object(index),
                    new Rect(inside.x() + index % across * width, inside.y() + line * height, width, height)
                            .inset(0.5, 0.5),
                    notation);
        }
    }

    private void object(Extent extent, Rect cell, Notation notation) {
        Palette palette = viewpoint.palette();
        Optional<Block> user = slab.blockAt(extent.offset());
        double filled = user.isPresent() ? 1 : 0;
        boolean changing = false;
        if (viewpoint.event().orElse(null) instanceof PoolEvent.OnBlock change
                && change.extent().equals(extent)) {
            user = Optional.of(change.block());
            filled = change instanceof PoolEvent.Free
                    ? 1 - viewpoint.progress()
                    : change instanceof PoolEvent.Allocate ? viewpoint.progress() : 1;
            changing = true;
        }
        if (filled < 1) {
            sketch.box(cell, palette.wash(), null);
        }
        if (user.isPresent() && filled > 0) {
            Block block = user.get();
            Colour colour = viewpoint.colourOf(block.name());
            Rect used = cell.across(cell.x(), cell.x() + filled * cell.width());
            sketch.box(used, colour, null);
            if (used.width() >= 11 && used.height() >= 10) {
                sketch.label(used, Typeface.STRONG, colour.ink(), Sketch.nameWordings(block.name(), used));
            }
            Target.OfBlock target = viewpoint.targetOf(block);
            changing |= viewpoint.selection().lights(target);
            sketch.spot(
                    cell,
                    target,
                    () -> "%s: %s\n%s asked for, %s of internal fragmentation"
                            .formatted(
                                    block.name(),
                                    notation.the(extent),
                                    notation.size(block.requested()),
                                    notation.size(block.rounding())));
        }
        if (changing) {
            sketch.halo(cell, palette.text());
        }
    }

    /** Shaded by how much is in use. Even one object shows. */
    private void strip(Rect inside) {
        Palette palette = viewpoint.palette();
        Axis axis = new Axis(new Range(slab.page().offset(), slab.page().end()), inside);
        sketch.box(inside, palette.wash(), null);
        for (Patch patch : slab.objects().patches(slab.page(), (long) (2 * LEAST_CELL * axis.perPixel()))) {
            double used = 1 - (double) patch.freeBytes() / patch.extent().size();
            if (used > 0) {
                Rect box = axis.box(patch.extent().offset(), patch.extent().end(), inside);
                sketch.box(
                        box.across(box.x(), box.x() + Math.max(2, box.width())),
                        patch.block()
                                .map(block -> viewpoint.colourOf(block.name()))
                                .orElseGet(() -> palette.background().towards(palette.text(), 0.3 + 0.5 * used)),
                        null);
            }
        }
    }
}
