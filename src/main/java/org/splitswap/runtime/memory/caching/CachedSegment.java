package org.splitswap.runtime.memory.caching;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;

/** One piece of memory from the card, with the blocks and holes that tile it. It is immutable. */
public record CachedSegment(Extent extent, BlockPool pool, AddressMap pieces) {
    /** A segment with these blocks in it, and holes between them. */
    public static CachedSegment of(Extent extent, BlockPool pool, List<Block> inUse) {
        if (extent.offset() < 0 || extent.size() < 1 || extent.end() < 0) {
            throw new IllegalArgumentException(
                    "no segment can have %s bytes at 0x%x".formatted(extent.size(), extent.offset()));
        }
        AddressMap pieces = AddressMap.EMPTY;
        long at = extent.offset();
        for (Block block :
                inUse.stream().sorted(Comparator.comparingLong(Block::offset)).toList()) {
            if (block.offset() < at || block.size() < 1 || block.size() > extent.end() - block.offset()) {
                throw new IllegalArgumentException(
                        "the block at 0x%x overlaps another, or lies outside its segment".formatted(block.offset()));
            }
            pieces = withHole(pieces, at, block.offset()).with(AddressMap.Piece.of(block));
            at = block.extent().end();
        }
        return new CachedSegment(extent, pool, withHole(pieces, at, extent.end()));
    }

    public long allocatedBytes() {
        return extent.size() - pieces.freeBytes();
    }

    /** Whether it is wholly free. Only then can it go back to the card. */
    public boolean isIdle() {
        return pieces.blockCount() == 0;
    }

    /** The hole that holds an address, if the address is in this segment and free. */
    public Optional<Extent> holeAt(long address) {
        return pieces.holeAt(address);
    }

    /** A hole together with the holes that touch it. */
    public Extent withFreeNeighbours(Extent hole) {
        long start = holeAt(hole.offset() - 1).orElse(hole).offset();
        return new Extent(start, holeAt(hole.end()).orElse(hole).end() - start);
    }

    CachedSegment with(AddressMap.Piece piece) {
        return new CachedSegment(extent, pool, pieces.with(piece));
    }

    /** With a hole cut into {@code part}, and whatever lies before and after that. */
    CachedSegment split(Extent hole, Extent part) {
        AddressMap cut = withHole(withHole(pieces, hole.offset(), part.offset()), part.offset(), part.end());
        return new CachedSegment(extent, pool, withHole(cut, part.end(), hole.end()));
    }

    /** With a hole and its free neighbours made the one hole {@code whole}. */
    CachedSegment merged(Extent hole, Extent whole) {
        AddressMap rest = whole.offset() < hole.offset() ? pieces.without(hole.offset()) : pieces;
        rest = whole.end() > hole.end() ? rest.without(hole.end()) : rest;
        return new CachedSegment(extent, pool, rest.with(AddressMap.Piece.hole(whole)));
    }

    /** This segment and the one that starts at its end, as one. It takes time for the pieces of the one that has fewer. */
    CachedSegment joinedTo(CachedSegment next) {
        boolean intoThis = pieces.blockCount() >= next.pieces.blockCount();
        AddressMap all = intoThis ? pieces : next.pieces;
        AddressMap added = intoThis ? next.pieces : pieces;
        for (Block block : added.blocks()) {
            all = all.with(AddressMap.Piece.of(block));
        }
        for (Extent hole : added.holes()) {
            all = all.with(AddressMap.Piece.hole(hole));
        }
        CachedSegment joined =
                new CachedSegment(new Extent(extent.offset(), extent.size() + next.extent.size()), pool, all);
        return next.holeAt(extent.end())
                .map(hole -> joined.merged(hole, joined.withFreeNeighbours(hole)))
                .orElse(joined);
    }

    /** What is left on either side of some free addresses. */
    List<CachedSegment> without(Extent free) {
        List<Block> blocks = pieces.blocks();
        return Stream.of(
                        new Extent(extent.offset(), free.offset() - extent.offset()),
                        new Extent(free.end(), extent.end() - free.end()))
                .filter(side -> side.size() > 0)
                .map(side -> of(
                        side,
                        pool,
                        blocks.stream()
                                .filter(block -> side.contains(block.offset()))
                                .toList()))
                .toList();
    }

    private static AddressMap withHole(AddressMap pieces, long from, long to) {
        return from < to ? pieces.with(AddressMap.Piece.hole(new Extent(from, to - from))) : pieces;
    }
}
