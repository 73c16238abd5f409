package org.splitswap.runtime.memory.buddy;

import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;

/**
 * A node of the persistent buddy tree. It knows its size but not its offset, so equal subtrees are shared: 65,536 free
 * roots take 17 nodes. Each sums up everything below it, in plain fields, because every change sums up a whole path.
 */
abstract sealed class Node {
    /** Bit n is set if a free block of 2ⁿ bytes lies at or below this node. */
    final long freeSizes;

    final long freeBytes;
    final long requestedBytes;

    private Node(long freeSizes, long freeBytes, long requestedBytes) {
        this.freeSizes = freeSizes;
        this.freeBytes = freeBytes;
        this.requestedBytes = requestedBytes;
    }

    /** A free block. */
    static final class Free extends Node {
        Free(long size) {
            super(size, size, 0);
        }
    }

    /** A block in use. */
    static final class Taken extends Node {
        final Block block;

        Taken(Block block) {
            super(0, 0, block.requested());
            this.block = block;
        }
    }

    /** Addresses past the pool's end. */
    static final class Beyond extends Node {
        Beyond() {
            super(0, 0, 0);
        }
    }

    /** A split block or, above the roots, two groups of roots. */
    static final class Pair extends Node {
        final Node lower;
        final Node upper;

        /** Kept here by {@link Survey#of}, on any thread. */
        @Nullable
        Survey survey;

        Pair(Node lower, Node upper) {
            super(
                    lower.freeSizes | upper.freeSizes,
                    lower.freeBytes + upper.freeBytes,
                    lower.requestedBytes + upper.requestedBytes);
            this.lower = lower;
            this.upper = upper;
        }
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
