package org.splitswap.show.figure.memory;

import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.Roots;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.pool.BuddyNotation;
import org.splitswap.show.narrate.pool.Notation;

/** The addresses of the current block and its buddy, bit over bit, with a mark on the one bit in which they differ. */
final class BinaryAddresses {
    static final double HEIGHT = 38;

    /** An address of up to so many bits is short enough to stand whole on a block or under a tick. */
    static final int FEW_BITS = 10;

    private static final double DIGIT = 10;
    private static final double NIBBLE_GAP = 5;
    private static final double LINE = 16;

    private final Sketch sketch;
    private final Rect area;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final BuddyNotation buddies;

    BinaryAddresses(Sketch sketch, Rect area, Viewpoint viewpoint) {
        this.sketch = sketch;
        this.area = area;
        this.viewpoint = viewpoint;
        palette = viewpoint.palette();
        buddies = new BuddyNotation(viewpoint.run().layout());
    }

    /** A block's address or, if that is long, the bits before the zeros that its size gives it. */
    static String brief(Extent block, BuddyNotation buddies) {
        String bits = buddies.binary(block.offset());
        return bits.length() <= FEW_BITS
                ? bits
                : bits.substring(0, Math.max(1, bits.length() - Sizes.order(block.size()))) + "…";
    }

    void draw() {
        Event event = viewpoint.event().orElse(null);
        String what = buddies.isBinaryOfOffsets() ? "offset from the pool's start" : "address";
        if (!(event instanceof PoolEvent.OnExtent change)) {
            remark(
                    "A block's %s is in binary%s. Two buddies differ in one bit."
                            .formatted(
                                    what,
                                    buddies.binary(0).length() > FEW_BITS ? ", with … for the zeros at its end" : ""),
                    area.x(),
                    0);
            return;
        }
        boolean halves = event instanceof BuddyEvent.Split || event instanceof BuddyEvent.Merge;
        Extent block = halves ? change.extent().lower() : change.extent();
        boolean isRoot = !new Roots(buddies.layout()).isBlock(block.parent());
        // After a free, where the buddy lies may be just what the student is being asked.
        boolean withBuddy = !isRoot && !(viewpoint.hidesFuture() && event instanceof PoolEvent.Free);
        int flipped = withBuddy ? Sizes.order(block.size()) : -1;
        double end = line(halves ? "Lower half" : "Block", block, flipped, 0);
        remark(
                Notation.of(buddies.layout()).the(block)
                        + (buddies.isBinaryOfOffsets() ? ", by its " + what : "")
                        + (isRoot ? "; a root has no buddy" : ""),
                end,
                0);
        if (withBuddy) {
            line(halves ? "Upper half" : "Its buddy", block.buddy(), flipped, 1);
            remark("%s: the XOR flips bit %s".formatted(buddies.xor(block), flipped), end, 1);
        }
    }

    /** Returns where a remark can start. */
    private double line(String name, Extent block, int flipped, int line) {
        double y = middleOf(line);
        sketch.text(name, area.x() - 8, y, Shape.Anchor.END, Typeface.SMALL, palette.text());
        String bits = buddies.binary(block.offset());
        double x = area.x();
        for (int bit = bits.length() - 1; bit >= 0 && x + DIGIT <= area.right(); bit--) {
            Colour ink = palette.text();
            if (bit == flipped) {
                sketch.box(new Rect(x, y - LINE / 2, DIGIT, LINE), palette.text(), null);
                ink = palette.background();
            }
            sketch.text(
                    String.valueOf(bits.charAt(bits.length() - 1 - bit)),
                    x + DIGIT / 2,
                    y,
                    Shape.Anchor.MIDDLE,
                    bit == flipped ? Typeface.STRONG : Typeface.BODY,
                    ink);
            x += DIGIT + (bit % 4 == 0 ? NIBBLE_GAP : 0);
        }
        return x + 10;
    }

    private void remark(String words, double x, int line) {
        sketch.text(
                Typeface.SMALL.shorten(words, area.right() - x),
                x,
                middleOf(line),
                Shape.Anchor.START,
                Typeface.SMALL,
                palette.muted());
    }

    private double middleOf(int line) {
        return area.y() + LINE * (line + 0.5);
    }
}
