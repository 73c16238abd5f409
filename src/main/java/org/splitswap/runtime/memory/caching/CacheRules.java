package org.splitswap.runtime.memory.caching;

import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.PoolLayout;

/** The sizes by which PyTorch's caching allocator decides, under its default settings. */
public final class CacheRules {
    /** Every block is a multiple of this, which keeps every tensor aligned for the GPU's widest loads. */
    public static final long UNIT = 512;

    /** The largest small request. */
    public static final long SMALL_REQUEST = Sizes.M;

    /** One page of the GPU. It is a small segment, and every segment is a multiple of it. */
    public static final long SMALL_SEGMENT = 2 * Sizes.M;

    /** Large requests under this size share a segment, since asking the driver for each would be slow. */
    public static final long SHARING_REQUEST = 10 * Sizes.M;

    /** The segment that they share, which holds at least two of them. */
    public static final long SHARED_SEGMENT = 20 * Sizes.M;

    private CacheRules() {}

    public static long rounded(long bytes) {
        return PoolLayout.roundUp(bytes, UNIT);
    }

    public static BlockPool.Kind kindOf(long rounded) {
        return rounded <= SMALL_REQUEST ? BlockPool.Kind.SMALL : BlockPool.Kind.LARGE;
    }

    /** What the card is asked for when no free block fits a request. */
    public static long segmentSize(long rounded) {
        if (rounded <= SMALL_REQUEST) {
            return SMALL_SEGMENT;
        }
        return rounded < SHARING_REQUEST ? SHARED_SEGMENT : PoolLayout.roundUp(rounded, SMALL_SEGMENT);
    }

    /** A remainder is split off only if it could serve a request of its own pool. */
    public static boolean splits(BlockPool.Kind kind, long remainder) {
        return kind == BlockPool.Kind.SMALL ? remainder >= UNIT : remainder > SMALL_REQUEST;
    }
}
