package org.splitswap.pool;

import org.jspecify.annotations.Nullable;

/**
 * A node of the persistent buddy tree. It knows its size but not its offset, so equal subtrees are shared: 65,536 free
 * roots take 17 nodes.
 */
sealed interface Node {
    /** Bit n is set if a free block of 2ⁿ bytes lies at or below this node. */
    long freeSizes();

    long freeBytes();

    long requestedBytes();

    /** A free block. */
    record Free(long size) implements Node {
        @Override
        public long freeSizes() {
            return size;
        }

        @Override
        public long freeBytes() {
            return size;
        }

        @Override
        public long requestedBytes() {
            return 0;
        }
    }

    /** A block in use, or with no block, addresses past the pool's end. */
    record Taken(@Nullable Block block) implements Node {
        @Override
        public long freeSizes() {
            return 0;
        }

        @Override
        public long freeBytes() {
            return 0;
        }

        @Override
        public long requestedBytes() {
            return block == null ? 0 : block.requested();
        }
    }

    /** A split block or, above the roots, two groups of roots. It sums up everything below it. */
    record Pair(Node lower, Node upper, long freeSizes, long freeBytes, long requestedBytes) implements Node {
        Pair(Node lower, Node upper) {
            this(
                    lower,
                    upper,
                    lower.freeSizes() | upper.freeSizes(),
                    lower.freeBytes() + upper.freeBytes(),
                    lower.requestedBytes() + upper.requestedBytes());
        }
    }

    /** The tree of an empty pool, over the addresses of {@code extent}. */
    static Node empty(PoolLayout layout, Extent extent) {
        if (extent.offset() >= layout.size()) {
            return new Taken(null);
        }
        if (layout.isBlock(extent)) {
            return new Free(extent.size());
        }
        Node lower = empty(layout, extent.lower());
        return new Pair(lower, extent.end() <= layout.size() ? lower : empty(layout, extent.upper()));
    }
}
