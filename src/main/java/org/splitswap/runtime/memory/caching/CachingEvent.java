package org.splitswap.runtime.memory.caching;

import java.util.Optional;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;

/** The decisions that only PyTorch's caching allocator makes. */
public sealed interface CachingEvent extends PoolEvent {
    /** The smallest free block of a request's pool that fits it. */
    record Cached(String name, BlockPool pool, Extent extent) implements CachingEvent, PoolEvent.OnExtent {
        @Override
        public Optional<String> owner() {
            return Optional.of(name);
        }
    }

    /** No free block of a request's pool fits it, so it needs a segment of {@code segmentSize}. Nothing changes. */
    record Miss(String name, BlockPool pool, long rounded, long segmentSize) implements CachingEvent {
        @Override
        public Optional<String> owner() {
            return Optional.of(name);
        }
    }

    /** The card gives a segment, which starts as one free block. */
    record NewSegment(Extent extent, BlockPool pool) implements CachingEvent, PoolEvent.OnExtent {}

    /** The free block {@code extent} is cut, so that {@code part} of it can be handed out. By the rules that is its front. */
    record Cut(Extent extent, Extent part) implements CachingEvent, PoolEvent.OnExtent {}

    /** The block {@code freed} and its free neighbours become the one block {@code extent}. */
    record Coalesce(Extent extent, Extent freed) implements CachingEvent, PoolEvent.OnExtent {}

    /** So many wholly free segments are about to go back to the card, on demand or because it is full. */
    record Flush(boolean cardFull, int segments, long bytes) implements CachingEvent {}

    /** A wholly free segment goes back to the card. */
    record Release(Extent extent, BlockPool pool) implements CachingEvent, PoolEvent.ReleasesSegment {}

    /** The card has only {@code cardFree} bytes, and refuses a segment for the last time. The request's failure follows. */
    record Refused(BlockPool pool, long segmentSize, long cardFree) implements CachingEvent {}

    /**
     * A recording put a block elsewhere than the rules would. Nothing changes.
     *
     * @param expected the free block that the rules chose, or none if they asked for a new segment
     */
    record Unpredicted(String name, Extent extent, Optional<Extent> expected)
            implements CachingEvent, PoolEvent.OnExtent {
        @Override
        public Optional<String> owner() {
            return Optional.of(name);
        }
    }

    /** In a recording with expandable segments, addresses get memory, and join the segments of their pool that they touch. */
    record Mapped(Extent extent, BlockPool pool) implements CachingEvent, PoolEvent.OnExtent {}

    /** In a recording with expandable segments, free addresses give their memory back to the card. */
    record Unmapped(Extent extent) implements CachingEvent, PoolEvent.OnExtent {}
}
