package org.splitswap.show.figure.slab;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.Keywords;
import org.splitswap.base.Phrases;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.slab.Slab;
import org.splitswap.runtime.memory.slab.SlabState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.SlabWords;

/** The buddy pool below the caches: its slabs, its large blocks and its free blocks, which split and merge. */
record PageRow(Sketch sketch, Viewpoint viewpoint, Axis axis, Rect row) {
    private static final double LEAST_PIXELS = 3;

    /** The colour of a page that is a slab. */
    static Colour ofSlab(Palette palette) {
        return palette.background().towards(palette.text(), 0.68);
    }

    void draw(SlabState pool) {
        long from = (long) Math.max(0, axis.range().from());
        Extent range = new Extent(from, (long) Math.ceil(axis.range().to()) - from);
        for (Patch patch : pool.pages().patches(range, (long) (2 * LEAST_PIXELS * axis.perPixel()))) {
            patch(patch, pool);
        }
        if (viewpoint.event().orElse(null) instanceof BuddyEvent event) {
            mark(event);
        }
    }

    Rect box(Extent extent) {
        Rect box = axis.box(extent.offset(), extent.end(), row);
        return box.width() > 4 ? box.inset(1, 0) : box;
    }

    private void patch(Patch patch, SlabState pool) {
        Palette palette = viewpoint.palette();
        Notation notation = Notation.of(pool.layout());
        Extent extent = patch.extent();
        Rect box = box(extent);
        Optional<Slab> slab = pool.slabAt(extent.offset());
        if (patch.isOneHole()) {
            sketch.box(box, palette.background(), new Shape.Pen(palette.muted(), 1, box.width() > 8));
            sketch.label(box, Typeface.SMALL, palette.muted(), List.of("free " + notation.size(extent.size()), "free"));
            sketch.spot(box, new Target.OfExtent(extent), () -> "Free in the buddy pool: " + notation.the(extent));
        } else if (patch.block().isEmpty()) {
            long used = extent.size() - patch.freeBytes();
            sketch.box(
                    box,
                    used == 0
                            ? palette.wash()
                            : palette.background().towards(palette.text(), 0.3 + 0.38 * used / extent.size()),
                    null);
            sketch.spot(
                    box,
                    new Target.OfExtent(extent),
                    () -> "Pages too small to draw, with %s taken\nClick to zoom in".formatted(notation.size(used)));
        } else if (slab.isPresent()) {
            String size = notation.size(slab.get().objectSize());
            sketch.box(box, ofSlab(palette), null);
            sketch.label(
                    box,
                    Typeface.SMALL,
                    ofSlab(palette).ink(),
                    List.of(
                            Keywords.of(slab.get().fill()) + " slab of " + size + " objects",
                            "slab of " + size + " objects",
                            size + " objects",
                            Sizes.exact(slab.get().objectSize())));
            sketch.spot(
                    box,
                    new Target.OfExtent(extent),
                    () -> "%s, with %s\nClick to zoom in"
                            .formatted(
                                    Phrases.capitalised(new SlabWords(pool).the(slab.get())),
                                    SlabWords.use(slab.get())));
        } else {
            Block block = patch.block().get();
            Colour colour = viewpoint.colourOf(block.name());
            sketch.box(box, colour, null);
            sketch.label(box, Typeface.SMALL, colour.ink(), List.of(block.name() + ": no slab", block.name()));
            sketch.spot(
                    box,
                    viewpoint.targetOf(block),
                    () -> "%s is too large for a slab, and has %s".formatted(block.name(), notation.the(extent)));
        }
    }

    /** A split's cut grows down through its block, and a merge's shrinks away. A test rings the buddy. */
    private void mark(BuddyEvent event) {
        Palette palette = viewpoint.palette();
        sketch.halo(box(event.extent()), palette.text());
        if (event instanceof BuddyEvent.BuddyTest test) {
            if (test.verdict() != BuddyEvent.Verdict.ROOT) {
                Colour verdict = test.verdict() == BuddyEvent.Verdict.FREE ? palette.good() : palette.alert();
                sketch.halo(box(test.extent().buddy()), palette.faded(verdict, viewpoint.progress()));
            }
            return;
        }
        double depth = event instanceof BuddyEvent.Split ? viewpoint.progress() : 1 - viewpoint.progress();
        long cut = event.extent().upper().offset();
        if (depth > 0 && axis.range().contains(cut)) {
            sketch.line(
                    Shape.Pen.solid(palette.text(), 2.5),
                    axis.x(cut),
                    row.y(),
                    axis.x(cut),
                    row.y() + depth * row.height());
        }
    }
}
