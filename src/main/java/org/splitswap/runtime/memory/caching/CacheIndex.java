package org.splitswap.runtime.memory.caching;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Extent;

/** What the allocator looks up without a walk: each pool's free blocks by size, the idle segments, and the unused addresses. */
final class CacheIndex {
    private static final Comparator<Extent> SMALLEST_THEN_LOWEST =
            (a, b) -> a.size() != b.size() ? Long.compare(a.size(), b.size()) : Long.compare(a.offset(), b.offset());

    private final Map<BlockPool, NavigableSet<Extent>> freeBlocks = new HashMap<>();
    private final NavigableSet<Long> idle = new TreeSet<>();
    private AddressMap unused = AddressMap.EMPTY.with(AddressMap.Piece.hole(new Extent(0, Long.MAX_VALUE)));

    Optional<Extent> bestFit(BlockPool pool, long bytes) {
        return Optional.ofNullable(freeBlocks(pool).ceiling(new Extent(0, bytes)));
    }

    /** Where the wholly free segments start, in order. */
    List<Long> idleSegments() {
        return List.copyOf(idle);
    }

    /** The lowest addresses that are in no segment. A real driver has its own choice, which the rules do not depend on. */
    Extent unusedAddresses(long bytes) {
        return new Extent(unused.firstHole(0, bytes).orElseThrow().offset(), bytes);
    }

    /** An empty extent is no hole, and is passed over. */
    void addHole(CachedSegment segment, Extent hole) {
        if (hole.size() > 0) {
            freeBlocks(segment.pool()).add(hole);
        }
        if (hole.equals(segment.extent())) {
            idle.add(hole.offset());
        }
    }

    void removeHole(CachedSegment segment, Extent hole) {
        if (hole.size() > 0) {
            freeBlocks(segment.pool()).remove(hole);
        }
        if (hole.equals(segment.extent())) {
            idle.remove(hole.offset());
        }
    }

    void add(CachedSegment segment) {
        segment.pieces().holes().forEach(hole -> addHole(segment, hole));
        Extent gap = unused.at(segment.extent().offset()).orElseThrow().extent();
        unused = unused.without(gap.offset());
        markUnused(gap.offset(), segment.extent().offset());
        markUnused(segment.extent().end(), gap.end());
    }

    void remove(CachedSegment segment) {
        segment.pieces().holes().forEach(hole -> removeHole(segment, hole));
        Extent extent = segment.extent();
        Optional<Extent> above = unused.at(extent.end()).map(AddressMap.Piece::extent);
        unused = above.isPresent() ? unused.without(extent.end()) : unused;
        markUnused(
                unused.at(extent.offset() - 1).map(AddressMap.Piece::offset).orElse(extent.offset()),
                above.orElse(extent).end());
    }

    private void markUnused(long from, long to) {
        if (from < to) {
            unused = unused.with(AddressMap.Piece.hole(new Extent(from, to - from)));
        }
    }

    private NavigableSet<Extent> freeBlocks(BlockPool pool) {
        return freeBlocks.computeIfAbsent(pool, absent -> new TreeSet<>(SMALLEST_THEN_LOWEST));
    }
}
