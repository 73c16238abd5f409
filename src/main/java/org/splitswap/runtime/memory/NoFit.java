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
    /** The four ways to run out of memory. Each has a different cure. */
    public enum Reason {
        /** No root is that large, so not even an empty pool would do. */
        ABOVE_MAX_BLOCK,
        /** Less is free than was asked for. */
        TOO_LITTLE_FREE,
        /** Enough is free for the request, but not for its rounded block. */
        ROUNDING,
        /** PyTorch's: enough is unallocated, but no free block of the request's pool fits, and the card has no room for a segment. */
        NO_SEGMENT,
        /** Enough is free for the block, but not as one aligned block. */
        SCATTERED
    }
}
