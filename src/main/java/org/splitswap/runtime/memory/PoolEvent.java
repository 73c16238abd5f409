package org.splitswap.runtime.memory;

import java.util.Optional;
import org.splitswap.base.trace.Event;

/**
 * A decision of a pool, with its outcome and its reason. Replaying these needs no allocator. Those here are common to all
 * allocators, and each has a sealed family of its own beside them.
 */
public interface PoolEvent extends Event {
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
        if (this instanceof AlreadyAllocated again) {
            return Optional.of(again.name());
        }
        return this instanceof OnBlock change ? Optional.of(change.block().name()) : Optional.empty();
    }

    /** The addresses that this is about, if it is about any. */
    default Optional<Extent> place() {
        return this instanceof OnExtent change ? Optional.of(change.extent()) : Optional.empty();
    }

    /** An event at a place. */
    interface OnExtent extends PoolEvent {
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

    /**
     * A block is handed out.
     *
     * @param splits how often buddy halved the hole first; 0 for the others
     * @param hole the size of the hole that it was cut from
     * @param searched how many holes a fit looked at; 0 for the allocators that walk no list
     */
    record Allocate(Block block, int splits, long hole, int searched) implements OnBlock {
        /** Buddy's. */
        public Allocate(Block block, int splits) {
            this(block, splits, block.size() << splits, 0);
        }
    }

    /** A request fails. Nothing changes. */
    record OutOfMemory(String name, NoFit noFit) implements PoolEvent {}

    /** A block is given back, by its owner or because its bytes have been copied to a larger one. */
    record Free(Block block, boolean outgrown) implements OnBlock {}

    /** A name is freed whose request had failed. Nothing changes. */
    record NothingToFree(String name) implements PoolEvent {}

    /** A name asks again, as steps may after a failure, but in this pool it got its block the first time. Nothing changes. */
    record AlreadyAllocated(String name) implements PoolEvent {}

    /** A step asks for something that this allocator does not do. Nothing changes. */
    record NotOffered(Service service) implements PoolEvent {}

    /** A pool that takes its segments as it goes gives one back to the device. */
    interface ReleasesSegment extends OnExtent {}

    /** A block changes size where it is. What it no longer needs is free. */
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

    /** What only some allocators do. */
    enum Service {
        DEFRAG,
        EMPTY_CACHE
    }

    /** What set off defragmenting. */
    enum Trigger {
        BY_HAND,
        /** A free left more fragmentation than the threshold. */
        THRESHOLD,
        /** A request failed only because the free memory is scattered. */
        SCATTERED
    }
}
