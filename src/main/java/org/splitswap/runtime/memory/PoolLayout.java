package org.splitswap.runtime.memory;

import java.util.List;
import java.util.stream.LongStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Sizes;

/**
 * All that is fixed about a pool, with every default filled in. Sizes are bytes.
 *
 * @param minBlock buddy's smallest block, and slab's page. The other allocators have none, and it is 1.
 * @param maxBlock a power of two. No segment is larger, and so no block.
 * @param deviceAlignment the device's sub-buffers must start at a multiple of this; 1 on the model
 */
public record PoolLayout(
        AllocatorKind allocator,
        long size,
        long minBlock,
        long maxBlock,
        Conventions conventions,
        long deviceAlignment) {
    public PoolLayout {
        requirePowerOfTwo("min-block", minBlock);
        requirePowerOfTwo("max-block", maxBlock);
        if (size < minBlock) {
            throw new BadInputException("a pool of %s is smaller than its min-block of %s"
                    .formatted(Sizes.format(size), Sizes.format(minBlock)));
        }
        if (maxBlock < minBlock) {
            throw new BadInputException("max-block %s is smaller than min-block %s"
                    .formatted(Sizes.format(maxBlock), Sizes.format(minBlock)));
        }
        if (size > Limits.POOL_BYTES) {
            throw new PastLimitException("a pool of %s is past the limit of %s"
                    .formatted(Sizes.format(size), Sizes.format(Limits.POOL_BYTES)));
        }
        size -= size % minBlock;
        boolean ofRoots = allocator == AllocatorKind.BUDDY || allocator == AllocatorKind.SLAB;
        maxBlock = Math.min(maxBlock, ofRoots ? Long.highestOneBit(size) : Sizes.ceilPowerOfTwo(size));
        long roots = size / maxBlock + (ofRoots ? Long.bitCount(size % maxBlock) : Long.signum(size % maxBlock));
        if (roots > Limits.ROOTS) {
            throw new PastLimitException("%s %s are past the limit of %s; raise max-block"
                    .formatted(Counts.format(roots), ofRoots ? "roots" : "segments", Counts.format(Limits.ROOTS)));
        }
    }

    /** A plain buddy pool. */
    public PoolLayout(long size, long minBlock, long maxBlock) {
        this(AllocatorKind.BUDDY, size, minBlock, maxBlock, Conventions.USUAL, 1);
    }

    /** A plain buddy pool whose blocks may be as large as it is. */
    public static PoolLayout of(long size, long minBlock) {
        return new PoolLayout(size, minBlock, Limits.POOL_BYTES);
    }

    public PoolLayout withSizes(long newSize, long newMinBlock, long newMaxBlock) {
        return new PoolLayout(allocator, newSize, newMinBlock, newMaxBlock, conventions, deviceAlignment);
    }

    /** The bytes that a request needs, before the allocator's own rounding: aligned, and with its header. */
    public long needs(long requested) {
        return roundUp(roundUp(requested, conventions.align()) + conventions.header(), deviceAlignment);
    }

    /** The segments of an allocator that has all its memory from the start, and cuts it only where a device must. */
    public List<Extent> evenSegments() {
        return LongStream.iterate(0, at -> at < size, at -> at + maxBlock)
                .mapToObj(at -> new Extent(at, Math.min(maxBlock, size - at)))
                .toList();
    }

    public static long roundUp(long bytes, long unit) {
        return bytes + Math.floorMod(-bytes, unit);
    }

    /** Returns a block limit, or refuses it. */
    public static long requirePowerOfTwo(String name, long bytes) {
        if (bytes < 1 || Long.bitCount(bytes) != 1) {
            throw new BadInputException("%s must be a power of two, such as %s or %s, not %s"
                    .formatted(
                            name,
                            Sizes.format(Long.highestOneBit(Math.max(1, bytes))),
                            Sizes.format(Sizes.ceilPowerOfTwo(Math.max(2, bytes))),
                            Sizes.format(bytes)));
        }
        return bytes;
    }
}
