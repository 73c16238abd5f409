package org.splitswap.runtime.memory.buddy;

import java.util.Objects;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Extent;

/**
 * The fixed shape of a pool, in bytes.
 *
 * <p>A pool starts as the largest <em>roots</em> that fit, largest first: 4G with a 1G maximum is four roots, and 3K is
 * 2K + 1K. Roots never merge.
 *
 * @param size rounded down to a multiple of {@code minBlock}
 * @param maxBlock lowered to the largest power of two in the pool
 */
public record PoolLayout(long size, long minBlock, long maxBlock) {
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
        maxBlock = Math.min(maxBlock, Long.highestOneBit(size));
        long roots = countRoots(size, maxBlock);
        if (roots > Limits.ROOTS) {
            throw new PastLimitException("%s roots are past the limit of %s; raise max-block"
                    .formatted(Counts.format(roots), Counts.format(Limits.ROOTS)));
        }
    }

    /** A pool whose blocks may be as large as it is. */
    public static PoolLayout of(long size, long minBlock) {
        return new PoolLayout(size, minBlock, Limits.POOL_BYTES);
    }

    /** The size of the block that a request gets. */
    public long blockSizeFor(long requested) {
        return Math.max(minBlock, Sizes.ceilPowerOfTwo(requested));
    }

    public long rootCount() {
        return countRoots(size, maxBlock);
    }

    /** The root that holds an address. */
    public Extent rootAt(long offset) {
        Objects.checkIndex(offset, size);
        Extent extent = new Extent(offset & -maxBlock, maxBlock);
        while (!isBlock(extent)) {
            extent = extent.halfAt(offset);
        }
        return extent;
    }

    /** Whether an aligned power-of-two extent can be one block: a root, or a part of one. */
    public boolean isBlock(Extent extent) {
        return extent.size() <= maxBlock && extent.end() <= size;
    }

    /** The smallest power of two that covers the pool. */
    public Extent cover() {
        return new Extent(0, Sizes.ceilPowerOfTwo(size));
    }

    private static long countRoots(long size, long maxBlock) {
        return size / maxBlock + Long.bitCount(size % maxBlock);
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
