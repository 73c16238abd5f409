package org.splitswap.runtime.memory.slab;

import java.util.Optional;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.LongMap;

/**
 * The slabs of one size class, on three lists. Each list holds pages, by address.
 *
 * @param inUse how many objects are
 */
public record SlabCache(
        long objectSize, LongMap<Extent> full, LongMap<Extent> partial, LongMap<Extent> empty, int inUse) {
    static SlabCache of(long objectSize) {
        return new SlabCache(objectSize, LongMap.empty(), LongMap.empty(), LongMap.empty(), 0);
    }

    public LongMap<Extent> list(Slab.Fill fill) {
        return switch (fill) {
            case FULL -> full;
            case PARTIAL -> partial;
            case EMPTY -> empty;
        };
    }

    public int slabs() {
        return full.size() + partial.size() + empty.size();
    }

    /** The slab that the next object comes from. Partial ones come first, so that empty ones can be given back. */
    public Optional<Extent> next() {
        return partial.isEmpty() ? empty.first() : partial.first();
    }

    SlabCache with(Slab slab) {
        return with(slab.fill(), list(slab.fill()).with(slab.page().offset(), slab.page()), slab.inUse());
    }

    SlabCache without(Slab slab) {
        return with(slab.fill(), list(slab.fill()).without(slab.page().offset()), -slab.inUse());
    }

    SlabCache replacing(Slab before, Slab after) {
        return before.fill() == after.fill()
                ? new SlabCache(objectSize, full, partial, empty, inUse + after.inUse() - before.inUse())
                : without(before).with(after);
    }

    private SlabCache with(Slab.Fill fill, LongMap<Extent> list, int moreInUse) {
        return new SlabCache(
                objectSize,
                fill == Slab.Fill.FULL ? list : full,
                fill == Slab.Fill.PARTIAL ? list : partial,
                fill == Slab.Fill.EMPTY ? list : empty,
                inUse + moreInUse);
    }
}
