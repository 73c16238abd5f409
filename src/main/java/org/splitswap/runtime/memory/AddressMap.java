package org.splitswap.runtime.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Blocks and holes by address, for the allocators that have no tree of their own. It is a persistent AVL tree, in which
 * each node sums up all that is below it, so every change and every question here takes logarithmic time.
 */
public final class AddressMap {
    public static final AddressMap EMPTY = new AddressMap(null);

    /** A block or, with none, a hole. */
    public record Piece(Extent extent, @Nullable Block block) {
        public static Piece of(Block block) {
            return new Piece(block.extent(), block);
        }

        public static Piece hole(Extent extent) {
            return new Piece(extent, null);
        }

        public boolean isHole() {
            return block == null;
        }

        public long offset() {
            return extent.offset();
        }
    }

    /** A node repeats its extent's offset, so that a change to a large tree reads nothing but nodes. */
    private static final class Node {
        final Extent extent;
        final @Nullable Block block;
        final long offset;
        final @Nullable Node lower;
        final @Nullable Node upper;
        final byte height;
        final int pieces;
        final int holes;
        final long largestHole;
        final long freeBytes;

        private Node(
                @Nullable Node lower,
                Extent extent,
                @Nullable Block block,
                long offset,
                long ownFree,
                @Nullable Node upper) {
            this.lower = lower;
            this.extent = extent;
            this.block = block;
            this.offset = offset;
            this.upper = upper;
            height = (byte) (1 + Math.max(height(lower), height(upper)));
            pieces = 1 + (lower == null ? 0 : lower.pieces) + (upper == null ? 0 : upper.pieces);
            holes = (block == null ? 1 : 0) + holes(lower) + holes(upper);
            largestHole = Math.max(ownFree, Math.max(largestHole(lower), largestHole(upper)));
            freeBytes = ownFree + freeBytes(lower) + freeBytes(upper);
        }

        Node(@Nullable Node lower, Piece piece, @Nullable Node upper) {
            this(
                    lower,
                    piece.extent(),
                    piece.block(),
                    piece.offset(),
                    piece.isHole() ? piece.extent().size() : 0,
                    upper);
        }

        /** The same piece between other sides. */
        Node between(@Nullable Node newLower, @Nullable Node newUpper) {
            return new Node(newLower, extent, block, offset, ownFree(), newUpper);
        }

        long ownFree() {
            return block == null ? freeBytes - freeBytes(lower) - freeBytes(upper) : 0;
        }

        /** A node with one side exchanged. It adjusts the old sums, since in a large tree the other side is far from the cache. */
        private Node(Node old, Node side, Node newSide) {
            boolean below = side.offset < old.offset;
            lower = below ? newSide : old.lower;
            upper = below ? old.upper : newSide;
            extent = old.extent;
            block = old.block;
            offset = old.offset;
            height = old.height;
            pieces = old.pieces + newSide.pieces - side.pieces;
            holes = old.holes + newSide.holes - side.holes;
            largestHole = Math.max(old.largestHole, newSide.largestHole);
            freeBytes = old.freeBytes + newSide.freeBytes - side.freeBytes;
        }

        /** With one side exchanged, and balanced again. */
        Node withSide(boolean below, @Nullable Node newSide) {
            Node side = below ? lower : upper;
            if (side != null
                    && newSide != null
                    && newSide.height == side.height
                    && (side.largestHole < largestHole || newSide.largestHole >= largestHole)) {
                return new Node(this, side, newSide);
            }
            return below ? balanced(newSide, this, upper) : balanced(lower, this, newSide);
        }
    }

    private final @Nullable Node top;

    private AddressMap(@Nullable Node top) {
        this.top = top;
    }

    /** With a piece in place of any that starts at the same address. The caller sees to it that none overlap. */
    public AddressMap with(Piece piece) {
        return new AddressMap(with(top, piece));
    }

    /** Without the piece that starts at an address. */
    public AddressMap without(long offset) {
        return new AddressMap(without(top, offset));
    }

    /**
     * With a piece laid over all that it covers, which cuts a hole or merges several. It starts where an old piece does, and
     * whatever is left of the last one is a hole.
     */
    public AddressMap covering(Piece piece) {
        return new AddressMap(covering(top, piece));
    }

    /** The piece that holds an address. */
    public Optional<Piece> at(long address) {
        Node floor = floor(top, address);
        return floor != null && floor.extent.contains(address)
                ? Optional.of(new Piece(floor.extent, floor.block))
                : Optional.empty();
    }

    /** The hole that holds an address. */
    public Optional<Extent> holeAt(long address) {
        Node floor = floor(top, address);
        return floor != null && floor.block == null && floor.extent.contains(address)
                ? Optional.of(floor.extent)
                : Optional.empty();
    }

    private static @Nullable Node floor(@Nullable Node top, long address) {
        Node floor = null;
        for (Node node = top;
                node != null;
                node = node.offset < address ? node.upper : node.offset > address ? node.lower : null) {
            floor = node.offset <= address ? node : floor;
        }
        return floor;
    }

    /** The lowest hole that starts at or above an address, and has at least so many bytes. */
    public Optional<Extent> firstHole(long from, long bytes) {
        return Optional.ofNullable(firstHole(top, from, Math.max(1, bytes)));
    }

    /** How many holes start below an address. */
    public int holesBelow(long address) {
        int count = 0;
        for (Node node = top; node != null; node = node.offset < address ? node.upper : node.lower) {
            count += node.offset < address ? node.holes - holes(node.upper) : 0;
        }
        return count;
    }

    public int holeCount() {
        return holes(top);
    }

    public int blockCount() {
        return top == null ? 0 : top.pieces - top.holes;
    }

    public long largestHole() {
        return largestHole(top);
    }

    public long freeBytes() {
        return freeBytes(top);
    }

    public List<Block> blocks() {
        List<Block> found = new ArrayList<>();
        visit(
                top,
                node -> node.pieces > node.holes,
                piece -> Optional.ofNullable(piece.block()).ifPresent(found::add));
        return found;
    }

    public List<Extent> holes() {
        List<Extent> found = new ArrayList<>();
        visit(top, node -> node.holes > 0, piece -> {
            if (piece.isHole()) {
                found.add(piece.extent());
            }
        });
        return found;
    }

    /** See {@link PoolView#patches}. */
    public List<Patch> patches(Extent range, long grain) {
        List<Patch> found = new ArrayList<>();
        if (top != null) {
            patches(
                    top,
                    new Extent(edge(top, true).offset, edge(top, false).extent.end() - edge(top, true).offset),
                    range,
                    grain,
                    found);
        }
        return found;
    }

    /** All of a subtree's pieces lie within {@code span}. */
    private static void patches(Node node, Extent span, Extent range, long grain, List<Patch> found) {
        if (span.end() <= range.offset() || span.offset() >= range.end()) {
            return;
        }
        if (node.pieces > 1 && span.size() <= grain) {
            found.add(new Patch(span, Optional.empty(), node.freeBytes, node.pieces));
            return;
        }
        Extent own = node.extent;
        if (node.lower != null) {
            patches(node.lower, new Extent(span.offset(), own.offset() - span.offset()), range, grain, found);
        }
        if (own.end() > range.offset() && own.offset() < range.end()) {
            found.add(new Patch(own, Optional.ofNullable(node.block), node.ownFree(), 1));
        }
        if (node.upper != null) {
            patches(node.upper, new Extent(own.end(), span.end() - own.end()), range, grain, found);
        }
    }

    private static void visit(@Nullable Node node, Predicate<Node> worthEntering, Consumer<Piece> visitor) {
        if (node != null && worthEntering.test(node)) {
            visit(node.lower, worthEntering, visitor);
            visitor.accept(new Piece(node.extent, node.block));
            visit(node.upper, worthEntering, visitor);
        }
    }

    private static @Nullable Extent firstHole(@Nullable Node node, long from, long bytes) {
        if (node == null || node.largestHole < bytes) {
            return null;
        }
        if (node.offset >= from) {
            Extent below = firstHole(node.lower, from, bytes);
            if (below != null) {
                return below;
            }
            if (node.block == null && node.extent.size() >= bytes) {
                return node.extent;
            }
        }
        return firstHole(node.upper, from, bytes);
    }

    /** Changes only the smallest subtree that has all the covered pieces, so that the path down to it is copied once. */
    private static Node covering(@Nullable Node node, Piece piece) {
        long end = piece.extent().end();
        if (node != null && (node.offset < piece.offset() || node.offset >= end)) {
            boolean below = node.offset >= end;
            return node.withSide(below, covering(below ? node.lower : node.upper, piece));
        }
        Node changed = with(node, piece);
        Extent last = requireNonNull(floor(node, end - 1)).extent;
        if (last.end() > end) {
            changed = with(changed, Piece.hole(new Extent(end, last.end() - end)));
        }
        for (long at = last.offset(); at > piece.offset(); at = requireNonNull(floor(changed, at)).offset) {
            changed = requireNonNull(without(changed, at));
        }
        return changed;
    }

    private static Node with(@Nullable Node node, Piece piece) {
        if (node == null) {
            return new Node(null, piece, null);
        }
        if (piece.offset() == node.offset) {
            return new Node(node.lower, piece, node.upper);
        }
        boolean below = piece.offset() < node.offset;
        return node.withSide(below, with(below ? node.lower : node.upper, piece));
    }

    private static @Nullable Node without(@Nullable Node node, long offset) {
        if (node == null) {
            throw new IllegalArgumentException("nothing starts at " + offset);
        }
        if (offset != node.offset) {
            boolean below = offset < node.offset;
            return node.withSide(below, without(below ? node.lower : node.upper, offset));
        }
        if (node.lower == null || node.upper == null) {
            return node.lower == null ? node.upper : node.lower;
        }
        Node next = edge(node.upper, true);
        return balanced(node.lower, next, without(node.upper, next.offset));
    }

    /** A node whose sides differ in height by at most one, from sides that differ by at most two. */
    private static Node balanced(@Nullable Node lower, Node middle, @Nullable Node upper) {
        if (lower != null && lower.height > height(upper) + 1) {
            Node inner = lower.upper;
            return inner == null || inner.height <= height(lower.lower)
                    ? lower.between(lower.lower, middle.between(inner, upper))
                    : inner.between(lower.between(lower.lower, inner.lower), middle.between(inner.upper, upper));
        }
        if (upper != null && upper.height > height(lower) + 1) {
            Node inner = upper.lower;
            return inner == null || inner.height <= height(upper.upper)
                    ? upper.between(middle.between(lower, inner), upper.upper)
                    : inner.between(middle.between(lower, inner.lower), upper.between(inner.upper, upper.upper));
        }
        return middle.between(lower, upper);
    }

    private static Node edge(Node node, boolean lowest) {
        Node next = lowest ? node.lower : node.upper;
        return next == null ? node : edge(next, lowest);
    }

    private static int height(@Nullable Node node) {
        return node == null ? 0 : node.height;
    }

    private static int holes(@Nullable Node node) {
        return node == null ? 0 : node.holes;
    }

    private static long freeBytes(@Nullable Node node) {
        return node == null ? 0 : node.freeBytes;
    }

    private static long largestHole(@Nullable Node node) {
        return node == null ? 0 : node.largestHole;
    }

    /** The bytes of the holes that start below an address. */
    public long freeBytesBelow(long address) {
        long bytes = 0;
        for (Node node = top; node != null; node = node.offset < address ? node.upper : node.lower) {
            bytes += node.offset < address ? node.freeBytes - freeBytes(node.upper) : 0;
        }
        return bytes;
    }

    /** The hole that has so many holes below it. */
    public Extent hole(int index) {
        int left = index;
        for (Node node = top; node != null; ) {
            if (left < holes(node.lower)) {
                node = node.lower;
            } else if (left == holes(node.lower) && node.block == null) {
                return node.extent;
            } else {
                left -= node.holes - holes(node.upper);
                node = node.upper;
            }
        }
        throw new IndexOutOfBoundsException(index);
    }
}
