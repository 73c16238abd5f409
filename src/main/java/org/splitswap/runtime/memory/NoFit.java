package org.splitswap.runtime.memory;

/**
 * A request that the pool could not meet. Sizes are bytes.
 *
 * @param blockSize the request, rounded up
 * @param defragmentingHelps whether a dry run of defragmenting made room
 */
public record NoFit(
        Reason reason, long requested, long blockSize, long free, long largestFree, boolean defragmentingHelps)
        implements Allocation {
    /** The ways to run out of memory. Each has a different cure. */
    public enum Reason {
        /** No root is that large, so not even an empty pool would do. */
        ABOVE_MAX_BLOCK,
        /** Less is free than was asked for. */
        TOO_LITTLE_FREE,
        /** TLSF's: a hole is large enough, but lies in the class below the one at which the search starts. */
        PASSED_OVER,
        /** Slab's: enough is free, but as objects in slabs that are still in use, and not as pages. */
        HELD_IN_SLABS,
        /** Enough is free for the request, but not for its rounded block. */
        ROUNDING,
        /** PyTorch's: enough is unallocated, but no free block of the request's pool fits, and the card has no room for a segment. */
        NO_SEGMENT,
        /** Enough is free for the block, but not as one aligned block. */
        SCATTERED;

        /**
         * The reason that the sizes alone give. Where they give none it is {@link #SCATTERED}, of which an allocator may know more.
         *
         * @param limit the largest block that an empty pool has
         */
        public static Reason bySize(long requested, long blockSize, long limit, long free) {
            if (blockSize > limit) {
                return ABOVE_MAX_BLOCK;
            }
            return free < requested ? TOO_LITTLE_FREE : free < blockSize ? ROUNDING : SCATTERED;
        }
    }
}
