package org.splitswap.show.figure.memory;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.memory.buddy.Subtree;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.pool.BuddyNotation;
import org.splitswap.show.narrate.pool.Notation;

/**
 * The blocks of the pool figure, in the tree and in the bar.
 *
 * <p>A merge is a split played backwards, and a free is an allocation played backwards. So this draws whichever state
 * has the halves or the block, with {@code growth} saying how far they have come into being.
 */
final class PoolBlocks {
    /** Anything narrower is drawn as one mark, so that drawing costs what the pixels cost. */
    private static final double LEAST_PIXELS = 3;

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final PoolGeometry geometry;
    private final BuddyState pool;
    private final Notation notation;
    private final double growth;
    private final @Nullable Extent dividing;
    private final @Nullable Extent filling;
    private final PoolEvent.@Nullable Moved moving;

    PoolBlocks(Sketch sketch, Viewpoint viewpoint, PoolGeometry geometry) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.geometry = geometry;
        palette = viewpoint.palette();
        Event event = viewpoint.event().orElse(null);
        boolean undoing =
                (event instanceof BuddyEvent.Merge || event instanceof PoolEvent.Free) && viewpoint.progress() < 1;
        pool = (BuddyState) (undoing ? viewpoint.before() : viewpoint.after()).pool();
        notation = Notation.of(pool.layout());
        growth = undoing ? 1 - viewpoint.progress() : viewpoint.progress();
        dividing = event instanceof BuddyEvent.Split split
                ? split.extent()
                : event instanceof BuddyEvent.Merge merge ? merge.extent() : null;
        filling = event instanceof PoolEvent.Allocate || event instanceof PoolEvent.Free
                ? ((PoolEvent.OnBlock) event).extent()
                : null;
        moving = (event instanceof PoolEvent.Moved moved && viewpoint.progress() < 1) ? moved : null;
    }

    void draw() {
        tree(pool.tree());
        bar(pool.tree());
        if (moving != null) {
            slide(moving);
            return;
        }
        Extent changed = dividing != null
                ? dividing
                : viewpoint.event().orElse(null) instanceof PoolEvent.OnBlock change ? change.extent() : null;
        if (changed != null && changed.size() >= geometry.bottomSize() && changed.size() <= geometry.topSize()) {
            sketch.halo(geometry.inTree(changed), palette.text());
        }
    }

    /** A moving block glides over the others, from its old place to its new one. */
    private void slide(PoolEvent.Moved moved) {
        double offset =
                moved.from().offset() + (moved.extent().offset() - moved.from().offset()) * viewpoint.progress();
        for (Rect row : List.of(geometry.row(moved.extent().size()), geometry.bar())) {
            Rect box = geometry.axis().box(offset, offset + moved.extent().size(), row);
            used(moved.block(), box, false);
            sketch.halo(box, palette.text());
        }
    }

    private void tree(Subtree subtree) {
        Extent extent = subtree.extent();
        if (!geometry.shows(extent) || extent.offset() >= pool.layout().size()) {
            return;
        }
        boolean isBlock = pool.roots().isBlock(extent);
        if (subtree.halves().isEmpty()) {
            leaf(subtree, slid(extent), false);
        } else if (geometry.pixels(extent) < 2 * LEAST_PIXELS) {
            crowd(subtree, geometry.inTree(extent));
        } else {
            boolean lastRow = isBlock && extent.size() <= geometry.bottomSize();
            if (isBlock && extent.size() <= geometry.topSize()) {
                split(extent, lastRow);
            }
            if (!lastRow) {
                subtree.halves().forEach(this::tree);
            }
        }
    }

    private void split(Extent extent, boolean lastRow) {
        Rect box = geometry.inTree(extent);
        double presence = extent.equals(dividing) ? growth : 1;
        sketch.box(box, palette.background().towards(lastRow ? palette.line() : palette.wash(), presence), null);
        sketch.label(
                box,
                Typeface.SMALL,
                palette.faded(palette.muted(), presence),
                lastRow ? List.of("split further", "…") : withBits("split", extent, List.of("split")));
        sketch.spot(box, new Target.OfExtent(extent), () -> "Split: " + notation.the(extent) + "\nClick to zoom in");
    }

    /** A leaf's place in the tree. New halves slide down out of their parent. */
    private Rect slid(Extent extent) {
        Rect box = geometry.inTree(extent);
        double parentY = geometry.row(2 * extent.size()).y();
        return extent.parent().equals(dividing) ? box.band(parentY + (box.y() - parentY) * growth, box.height()) : box;
    }

    private void bar(Subtree subtree) {
        Extent extent = subtree.extent();
        if (!geometry.shows(extent) || extent.offset() >= pool.layout().size()) {
            return;
        }
        Rect box = geometry.in(extent, geometry.bar());
        if (geometry.pixels(extent) < (subtree.halves().isEmpty() ? 1 : 2) * LEAST_PIXELS) {
            crowd(subtree, box);
        } else if (subtree.halves().isEmpty()) {
            leaf(subtree, box, true);
        } else if (extent.equals(dividing) && growth < 1) {
            free(extent, box, true, true);
            double cut = geometry.axis().x(extent.upper().offset());
            if (box.contains(cut, box.y())) {
                sketch.line(Pen.solid(palette.text(), 2), cut, box.y(), cut, box.y() + box.height() * growth);
            }
        } else {
            subtree.halves().forEach(this::bar);
        }
    }

    private void leaf(Subtree subtree, Rect box, boolean inBar) {
        Extent extent = subtree.extent();
        double filled = subtree.isFree() || (moving != null && extent.equals(moving.extent()))
                ? 0
                : extent.equals(filling) ? growth : 1;
        if (filled < 1) {
            free(extent, box, filled == 0, inBar);
        }
        if (filled > 0) {
            subtree.block().ifPresent(block -> used(block, box.across(box.x(), box.x() + box.width() * filled), inBar));
        }
    }

    /** In binary, a label of the tree has its block's address too, if there is room. */
    private List<String> withBits(String name, Extent extent, List<String> otherwise) {
        if (!viewpoint.binary()) {
            return otherwise;
        }
        String bits = BinaryAddresses.brief(extent, new BuddyNotation(pool.layout()));
        boolean named = pool.subtreeAt(extent).block().isPresent();
        return Stream.concat(Stream.of(name + " " + bits, named ? name : bits), otherwise.stream())
                .toList();
    }

    private void free(Extent extent, Rect box, boolean labelled, boolean inBar) {
        sketch.box(box, palette.background(), new Pen(palette.muted(), 1, box.width() > 8));
        if (labelled) {
            List<String> wordings = List.of("free " + notation.size(extent.size()), "free");
            sketch.label(box, Typeface.SMALL, palette.muted(), inBar ? wordings : withBits("free", extent, wordings));
        }
        sketch.spot(box, new Target.OfExtent(extent), () -> "Free: " + notation.the(extent));
    }

    private void used(Block block, Rect box, boolean inBar) {
        Colour colour = viewpoint.colourOf(block.name());
        String brief = viewpoint.briefName(block.name(), box);
        sketch.box(box, colour, null);
        if (inBar) {
            long data = block.offset() + pool.layout().conventions().header();
            if (data > block.offset() && geometry.axis().range().contains(block.offset())) {
                // Even a header of a few bytes in a block of many pages shows.
                sketch.box(
                        box.across(
                                box.x(),
                                Math.min(
                                        box.right(),
                                        Math.max(
                                                box.x() + LEAST_PIXELS,
                                                geometry.axis().x(data)))),
                        palette.text(),
                        null);
            }
            Rect waste = box.across(Math.max(box.x(), geometry.axis().x(data + block.requested())), box.right());
            sketch.box(waste, palette.faded(colour, 0), Pen.solid(colour, 1));
            sketch.hatch(waste, colour);
            sketch.platedLabel(
                    box,
                    Typeface.STRONG,
                    colour.ink(),
                    colour,
                    List.of(block.name() + " " + notation.size(block.requested()), block.name(), brief));
        } else {
            sketch.label(
                    box,
                    Typeface.STRONG,
                    colour.ink(),
                    withBits(
                            block.name(),
                            block.extent(),
                            List.of(block.name() + (block.reserved() ? " (reserved)" : ""), block.name(), brief)));
        }
        if (block.reserved() && box.width() > 8) {
            sketch.box(box.inset(2.5, 2.5), null, Pen.solid(colour.ink(), 1.2));
        }
        if (viewpoint.selection().lights(viewpoint.targetOf(block))) {
            sketch.halo(box, palette.text());
        }
        sketch.spot(
                box,
                viewpoint.targetOf(block),
                () -> "%s: %s\n%s asked for, %s of internal fragmentation"
                        .formatted(
                                block.name() + (block.reserved() ? ", reserved" : ""),
                                notation.the(block.extent()),
                                notation.size(block.requested()),
                                notation.size(block.rounding())));
    }

    /** Blocks too small to tell apart, shaded by how much of them is in use. Even one byte in use shows. */
    private void crowd(Subtree subtree, Rect box) {
        Extent extent = subtree.extent();
        long used = Math.min(extent.end(), pool.layout().size()) - extent.offset() - subtree.freeBytes();
        Rect mark = box.across(box.x(), box.x() + Math.max(box.width(), used > 0 ? 2 : 0));
        sketch.box(
                mark,
                used == 0
                        ? palette.wash()
                        : palette.background().towards(palette.text(), 0.55 + 0.35 * used / extent.size()),
                null);
        sketch.spot(
                mark,
                new Target.OfExtent(extent),
                () -> "Blocks too small to draw, with %s in use\nClick to zoom in".formatted(notation.size(used)));
    }
}
