package org.splitswap.runtime.memory.buddy;

import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;

/** The decisions that only a buddy pool makes. */
public sealed interface BuddyEvent extends PoolEvent.OnExtent {
    /** A free block is halved on the way to a block of {@code wanted} bytes. */
    record Split(Extent extent, String name, long wanted, SplitReason reason) implements BuddyEvent {}

    /** A free block looks at its buddy, to see whether the two can merge. */
    record BuddyTest(Extent extent, Verdict verdict) implements BuddyEvent {}

    /** Two free buddies become the one block {@code extent}. */
    record Merge(Extent extent) implements BuddyEvent {}

    /** Why a block is split. */
    enum SplitReason {
        /** It is the smallest free block that fits. */
        BEST_FIT,
        /** It is the half that the last split kept, and still too large. */
        STILL_TOO_LARGE,
        /** A block is about to move into part of it. */
        MAKING_ROOM
    }

    /** What a buddy test found. */
    enum Verdict {
        FREE,
        IN_USE,
        SPLIT,
        /** The block is a root, and has no buddy. */
        ROOT
    }
}
