package org.splitswap.runtime.memory.fit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.DefragPlan;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Move;

/**
 * How the fits gather their free memory. Blocks keep their order, and each slides down as far as it can. What cannot move
 * cuts the pool into <em>regions</em>, and each region's free bytes end up as one hole at its top.
 *
 * <pre>
 *   |   | A |   | B | fixed |   | C |    becomes    | A | B |       | fixed | C |   |
 * </pre>
 *
 * @param reserved the offsets of the blocks that never move
 * @param held the offsets of those that cannot move just now
 */
record Compaction(FitState pool, Collection<Long> reserved, Collection<Long> held) {
    /** A plan that would not enlarge the largest hole has no moves, and takes no time for them. */
    DefragPlan plan() {
        List<Extent> regions = regions();
        long largest = largestAfter(regions);
        List<Move> moves = new ArrayList<>();
        if (largest > pool.largestFree()) {
            regions.forEach(region -> slideDown(region, moves));
        }
        return new DefragPlan(List.copyOf(moves), pool.largestFree(), largest);
    }

    boolean makesRoomFor(long bytes) {
        // Some region has at least its share of the free bytes, so with plenty free none need be looked at.
        long share = pool.freeBytes() / (pool.usable().size() + reserved.size() + held.size());
        return share >= bytes || largestAfter(regions()) >= bytes;
    }

    private long largestAfter(List<Extent> regions) {
        return regions.stream().mapToLong(pool::freeBytesIn).max().orElse(0);
    }

    private List<Extent> regions() {
        NavigableSet<Long> fixed = new TreeSet<>(reserved);
        fixed.addAll(held);
        List<Extent> regions = new ArrayList<>();
        for (Extent stretch : pool.usable()) {
            long from = stretch.offset();
            for (long offset : fixed.subSet(from, stretch.end())) {
                regions.add(new Extent(from, offset - from));
                from = pool.at(offset).orElseThrow().extent().end();
            }
            regions.add(new Extent(from, stretch.end() - from));
        }
        return regions;
    }

    private void slideDown(Extent region, List<Move> moves) {
        long to = pool.firstHoleFrom(region.offset()).map(Extent::offset).orElse(region.end());
        for (long at = to; at < region.end(); ) {
            AddressMap.Piece piece = pool.at(at).orElseThrow();
            Block block = piece.block();
            if (block != null) {
                moves.add(new Move(block, new Extent(to, block.size())));
                to += block.size();
            }
            at = piece.extent().end();
        }
    }
}
