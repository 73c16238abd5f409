package org.splitswap.pool;

import org.splitswap.trace.Event;

/** A decision of the pool, with its outcome and its reason. Replaying these needs no allocator. */
public sealed interface PoolEvent extends Event {
    /** A request arrives and is rounded up to a block size. */
    record RoundUp(String name, long requested, long blockSize) implements PoolEvent {}

    /**
     * A free block is halved on the way to a block of {@code wanted} bytes.
     *
     * @param first whether this block is the one that the search found
     */
    record Split(Extent extent, String name, long wanted, boolean first) implements PoolEvent {}

    /** A free block of the right size is handed out, after {@code splits} splits. */
    record Allocate(Block block, int splits) implements PoolEvent {}

    /** A request fails. Nothing changes. */
    record OutOfMemory(String name, NoFit noFit) implements PoolEvent {}

    /** A block is given back. */
    record Free(Block block) implements PoolEvent {}

    /** A name is freed whose request had failed. Nothing changes. */
    record NothingToFree(String name) implements PoolEvent {}

    /** A free block looks at its buddy, to see whether the two can merge. */
    record BuddyTest(Extent extent, Verdict verdict) implements PoolEvent {}

    /** Two free buddies become the one block {@code extent}. */
    record Merge(Extent extent) implements PoolEvent {}

    /** What a buddy test found. */
    enum Verdict {
        FREE,
        IN_USE,
        SPLIT,
        /** The block is a root, and has no buddy. */
        ROOT
    }
}
