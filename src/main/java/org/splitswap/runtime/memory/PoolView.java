package org.splitswap.runtime.memory;

import java.util.List;

/**
 * A pool at one instant, under any allocator. It is immutable, and {@link #apply} shares all that it does not change, so a
 * checkpoint costs next to nothing.
 *
 * <p>A <em>segment</em> is one buffer of the device. A <em>block</em> is in use, a <em>hole</em> is free, and neither
 * crosses the end of a segment.
 */
public interface PoolView {
    /** Above this, fragmentation is shown as a warning. Buddy's first step up from 0 is already 50%. */
    double FRAGMENTATION_WARNING = 0.25;

    PoolLayout layout();

    /** The state after an event. Running and replaying both go through here. */
    PoolView apply(PoolEvent event);

    /** The size that a request is rounded up to. */
    long blockSizeFor(long requested);

    /** By address. Unless an allocator cuts them otherwise, each but the last is as large as the largest block. */
    default List<Extent> segments() {
        return layout().evenSegments();
    }

    default Extent segmentAt(long offset) {
        long start = offset & -layout().maxBlock();
        return new Extent(start, Math.min(layout().maxBlock(), layout().size() - start));
    }

    /** By address. */
    List<Block> blocks();

    /** By address. Neighbours that the allocator has not joined are separate holes. */
    List<Extent> holes();

    /**
     * What to draw of a range of addresses, by address. Neighbours are gathered into one patch where they are smaller
     * than {@code grain}, so this takes time for the patches, and not for the blocks.
     */
    List<Patch> patches(Extent range, long grain);

    /** The bytes that are in no block. */
    long freeBytes();

    /** The bytes of all blocks. */
    default long allocatedBytes() {
        return layout().size() - freeBytes();
    }

    /** The bytes that the blocks asked for. */
    long requestedBytes();

    /** The bytes of all segments. Only an allocator that takes them as it goes has less than the pool's size. */
    default long reservedBytes() {
        return layout().size();
    }

    /** The most that has been reserved at once. */
    default long peakReserved() {
        return reservedBytes();
    }

    long largestFree();

    /** The bytes that defragmenting has copied so far. */
    default long movedBytes() {
        return 0;
    }

    /** Internal fragmentation: bytes that lie in blocks but were not asked for. */
    default long roundingBytes() {
        return allocatedBytes() - requestedBytes();
    }

    /** External fragmentation: {@code 1 − largest free / total free}. */
    default double commonFragmentation() {
        return freeBytes() == 0 ? 0 : 1 - (double) largestFree() / freeBytes();
    }

    /** What defragmenting could recover, and so what {@code auto-defrag} acts on. */
    default double fragmentation() {
        return commonFragmentation();
    }
}
