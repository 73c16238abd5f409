package org.splitswap.runtime.memory.slab;

import java.util.Optional;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;

/** The decisions that only a slab allocator makes. Between them come the splits and merges of its buddy pool. */
public sealed interface SlabEvent extends PoolEvent {
    /** An event of one cache. */
    sealed interface OfCache extends SlabEvent {
        long objectSize();
    }
    /**
     * A cache looks for a slab with a free object.
     *
     * @param slab the page of its first partial slab, or else of its first empty one, if it has either
     */
    record Lookup(String name, long objectSize, Optional<Extent> slab) implements OfCache {
        @Override
        public Optional<String> owner() {
            return Optional.of(name);
        }

        @Override
        public Optional<Extent> place() {
            return slab;
        }
    }

    /** A cache takes a page from the buddy pool, and cuts it into objects. */
    record Grow(Extent extent, long objectSize) implements OfCache, PoolEvent.OnExtent {}

    /**
     * A cache gives the page of an empty slab back to the buddy pool.
     *
     * @param byHand whether a step asked for it; otherwise the buddy pool has nothing for a request
     */
    record Reap(Extent extent, long objectSize, boolean byHand) implements OfCache, PoolEvent.OnExtent {}

    /** A step asks for the empty slabs to be given back, and there are none. Nothing changes. */
    record NothingToReap() implements SlabEvent {}
}
