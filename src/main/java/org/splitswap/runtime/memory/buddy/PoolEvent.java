package org.splitswap.runtime.memory.buddy;

import java.util.Optional;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.NoFit;

/** A decision of the pool, with its outcome and its reason. Replaying these needs no allocator. */
public sealed interface PoolEvent extends Event {
    /** The name of the allocation that this is about, if it is about one. */
    default Optional<String> owner() {
        if (this instanceof RoundUp request) {
            return Optional.of(request.name());
        }
        if (this instanceof OutOfMemory failure) {
            return Optional.of(failure.name());
        }
        if (this instanceof NothingToFree nothing) {
            return Optional.of(nothing.name());
        }
        return this instanceof OnBlock change ? Optional.of(change.block().name()) : Optional.empty();
    }

    /** The addresses that this is about, if it is about any. */
    default Optional<Extent> place() {
        return this instanceof OnExtent change ? Optional.of(change.extent()) : Optional.empty();
    }

    /** An event at a place. */
    sealed interface OnExtent extends PoolEvent {
        Extent extent();
    }

    /** An event of a block in use. */
    sealed interface OnBlock extends OnExtent {
        Block block();

        @Override
        default Extent extent() {
            return block().extent();
        }
    }

    /** A request arrives and is rounded up to a block size. */
    record RoundUp(String name, long requested, long blockSize) implements PoolEvent {}

    /** A free block is halved on the way to a block of {@code wanted} bytes. */
    record Split(Extent extent, String name, long wanted, SplitReason reason) implements OnExtent {}

    /** A free block of the right size is handed out, after {@code splits} splits. */
    record Allocate(Block block, int splits) implements OnBlock {}

    /** A request fails. Nothing changes. */
    record OutOfMemory(String name, NoFit noFit) implements PoolEvent {}

    /** A block is given back, by its owner or because its bytes have been copied to a larger one. */
    record Free(Block block, boolean outgrown) implements OnBlock {}

    /** A name is freed whose request had failed. Nothing changes. */
    record NothingToFree(String name) implements PoolEvent {}

    /** A free block looks at its buddy, to see whether the two can merge. */
    record BuddyTest(Extent extent, Verdict verdict) implements OnExtent {}

    /** Two free buddies become the one block {@code extent}. */
    record Merge(Extent extent) implements OnExtent {}

    /** A block changes size where it is. If it shrinks, the upper halves that it no longer needs are free. */
    record Resize(Block block, Block before) implements OnBlock {}

    /** A plan to defragment has been made. It is carried out only if it gains. */
    record Defrag(Trigger trigger, double fragmentation, int moves, long bytes, long largestBefore, long largestAfter)
            implements PoolEvent {
        public boolean gains() {
            return largestAfter > largestBefore;
        }
    }

    /** A block's bytes have been copied, so it now lies at its new place. Its handle is the same. */
    record Moved(Block block, Extent from) implements OnBlock {}

    /** Why a block is split. */
    enum SplitReason {
        /** It is the smallest free block that fits. */
        BEST_FIT,
        /** It is the lower half of the last split, and still too large. */
        STILL_TOO_LARGE,
        /** A block is about to move into part of it. */
        MAKING_ROOM
    }

    /** What set off defragmenting. */
    enum Trigger {
        BY_HAND,
        /** A free left more fragmentation than the threshold. */
        THRESHOLD,
        /** A request failed only because the free memory is scattered. */
        SCATTERED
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
