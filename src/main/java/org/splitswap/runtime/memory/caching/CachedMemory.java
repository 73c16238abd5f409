package org.splitswap.runtime.memory.caching;

import org.splitswap.runtime.memory.AddressMap;

/**
 * The memory that is reserved but unallocated, as a request of one pool sees it.
 *
 * @param own the bytes in that pool's free blocks
 * @param otherKind those in the same stream's other pool
 */
public record CachedMemory(long own, int ownBlocks, long ownLargest, long otherKind, long otherStreams) {
    /** It walks all segments. */
    public static CachedMemory of(CachingState cache, BlockPool pool) {
        long own = 0;
        int ownBlocks = 0;
        long ownLargest = 0;
        long otherKind = 0;
        for (CachedSegment segment : cache.cachedSegments()) {
            AddressMap pieces = segment.pieces();
            if (segment.pool().equals(pool)) {
                own += pieces.freeBytes();
                ownBlocks += pieces.holeCount();
                ownLargest = Math.max(ownLargest, pieces.largestHole());
            } else if (segment.pool().stream() == pool.stream()) {
                otherKind += pieces.freeBytes();
            }
        }
        return new CachedMemory(own, ownBlocks, ownLargest, otherKind, cache.cachedBytes() - own - otherKind);
    }
}
