package org.splitswap.runtime.memory.tlsf;

import java.util.Optional;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;

/** The decisions that only TLSF makes. */
public sealed interface TlsfEvent extends PoolEvent {
    /**
     * The bitmaps are searched, from the first class that is sure to hold a block.
     *
     * @param hole the head of the list that the next set bit leads to, if a bit is set
     */
    record Search(String name, long blockSize, Optional<Extent> hole) implements TlsfEvent {
        public SizeClass wanted() {
            return SizeClass.sureToHold(blockSize);
        }

        public Optional<SizeClass> found() {
            return hole.map(extent -> SizeClass.of(extent.size()));
        }

        @Override
        public Optional<String> owner() {
            return Optional.of(name);
        }

        @Override
        public Optional<Extent> place() {
            return hole;
        }
    }

    /** A hole leaves its list and is cut in two. Its front is for a request, and the rest is filed by its own size. */
    record Split(Extent extent, String name, long blockSize) implements TlsfEvent, PoolEvent.OnExtent {
        public Extent front() {
            return new Extent(extent.offset(), blockSize);
        }

        public Extent rest() {
            return new Extent(extent.offset() + blockSize, extent.size() - blockSize);
        }
    }

    /** A free neighbour leaves its list, and joins the memory that has just been freed. Together they are {@code extent}. */
    record Merge(Extent extent, Extent neighbour) implements TlsfEvent, PoolEvent.OnExtent {}

    /** A hole that has no free neighbour is filed in the list of its class. */
    record Insert(Extent extent) implements TlsfEvent, PoolEvent.OnExtent {}
}
