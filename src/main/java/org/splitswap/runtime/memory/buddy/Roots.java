package org.splitswap.runtime.memory.buddy;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;

/**
 * The blocks that a buddy pool starts as: the largest that fit, largest first. 4G with a 1G maximum is four roots, and 3K
 * is 2K + 1K. Roots never merge, and each is a segment.
 */
public record Roots(PoolLayout layout) {
    /** The size of the block that a request gets: what it needs, rounded up to an order. */
    public long blockSizeFor(long requested) {
        return Math.max(layout.minBlock(), Sizes.ceilPowerOfTwo(layout.needs(requested)));
    }

    public long count() {
        return layout.size() / layout.maxBlock() + Long.bitCount(layout.size() % layout.maxBlock());
    }

    /** By address. */
    public List<Extent> all() {
        List<Extent> all = new ArrayList<>();
        for (long offset = 0;
                offset < layout.size();
                offset = all.get(all.size() - 1).end()) {
            all.add(at(offset));
        }
        return all;
    }

    /** The root that holds an address. */
    public Extent at(long offset) {
        Objects.checkIndex(offset, layout.size());
        Extent extent = new Extent(offset & -layout.maxBlock(), layout.maxBlock());
        while (!isBlock(extent)) {
            extent = extent.halfAt(offset);
        }
        return extent;
    }

    /** Whether an aligned power-of-two extent can be one block: a root, or a part of one. */
    public boolean isBlock(Extent extent) {
        return extent.size() <= layout.maxBlock() && extent.end() <= layout.size();
    }

    /** The smallest power of two that covers the pool. */
    public Extent cover() {
        return new Extent(0, Sizes.ceilPowerOfTwo(layout.size()));
    }
}
