package org.splitswap.runtime.memory.buddy;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Stretch;

/**
 * A node of the persistent buddy tree. It knows its size but not its offset, so equal subtrees are shared: 65,536 free
 * roots take 17 nodes. Each sums up everything below it, in plain fields, because every change sums up a whole path.
 */
abstract sealed class Node {
    /** Bit n is set if a free block of 2ⁿ bytes lies at or below this node. */
    final long freeSizes;

    /** The same, for free blocks whose neighbour in the tree has nothing reserved in it. Defragmenting looks only at those. */
    final long mergeableSizes;

    final long freeBytes;
    final long requestedBytes;
    final int reservedBlocks;

    /** The largest subtree with no reserved block in it. Defragmenting can free nothing larger. */
    final long looseBytes;

    private Node(
            long freeSizes,
            long mergeableSizes,
            long freeBytes,
            long requestedBytes,
            int reservedBlocks,
            long looseBytes) {
        this.freeSizes = freeSizes;
        this.mergeableSizes = mergeableSizes;
        this.freeBytes = freeBytes;
        this.requestedBytes = requestedBytes;
        this.reservedBlocks = reservedBlocks;
        this.looseBytes = looseBytes;
    }

    /** A free block. */
    static final class Free extends Node {
        Free(long size) {
            super(size, 0, size, 0, 0, size);
        }
    }

    /** A block in use. */
    static final class Taken extends Node {
        final Block block;

        Taken(Block block) {
            super(0, 0, 0, block.requested(), block.reserved() ? 1 : 0, block.reserved() ? 0 : block.size());
            this.block = block;
        }
    }

    /** Addresses past the pool's end. */
    static final class Beyond extends Node {
        Beyond() {
            super(0, 0, 0, 0, 0, 0);
        }
    }

    /** A split block or, above the roots, two groups of roots. */
    static final class Pair extends Node {
        final Node lower;
        final Node upper;

        /** Only a sentence about a failure asks for these, so allocating does not pay for them. Any thread may fill this in. */
        private @Nullable Stretches stretches;

        Pair(Node lower, Node upper) {
            super(
                    lower.freeSizes | upper.freeSizes,
                    mergeable(lower, upper) | mergeable(upper, lower),
                    lower.freeBytes + upper.freeBytes,
                    lower.requestedBytes + upper.requestedBytes,
                    lower.reservedBlocks + upper.reservedBlocks,
                    lower.reservedBlocks + upper.reservedBlocks == 0
                            ? lower.looseBytes + upper.looseBytes
                            : Math.max(lower.looseBytes, upper.looseBytes));
            this.lower = lower;
            this.upper = upper;
        }

        private static long mergeable(Node half, Node other) {
            return half instanceof Free && other.reservedBlocks == 0 ? half.freeSizes : half.mergeableSizes;
        }
    }

    /** The free bytes at the start of a subtree and at its end, and the longest stretch of them, counted from its start. */
    record Stretches(long atStart, long atEnd, Stretch longest) {}

    /** The stretches of this node, which has so many addresses. */
    Stretches stretches(long size) {
        if (!(this instanceof Pair pair)) {
            return new Stretches(freeBytes, freeBytes, new Stretch(0, freeBytes));
        }
        Stretches known = pair.stretches;
        if (known == null) {
            long half = size / 2;
            Stretches lower = pair.lower.stretches(half);
            Stretches upper = pair.upper.stretches(half);
            known = new Stretches(
                    lower.atStart() == half ? half + upper.atStart() : lower.atStart(),
                    upper.atEnd() == half ? half + lower.atEnd() : upper.atEnd(),
                    Collections.max(
                            List.of(
                                    lower.longest(),
                                    new Stretch(half - lower.atEnd(), lower.atEnd() + upper.atStart()),
                                    new Stretch(
                                            half + upper.longest().offset(),
                                            upper.longest().size())),
                            Comparator.comparingLong(Stretch::size)));
            pair.stretches = known;
        }
        return known;
    }

    /** The tree of an empty pool, over the addresses of {@code extent}. */
    static Node empty(Roots roots, Extent extent) {
        if (extent.offset() >= roots.layout().size()) {
            return new Beyond();
        }
        if (roots.isBlock(extent)) {
            return new Free(extent.size());
        }
        Node lower = empty(roots, extent.lower());
        return new Pair(lower, extent.end() <= roots.layout().size() ? lower : empty(roots, extent.upper()));
    }
}
