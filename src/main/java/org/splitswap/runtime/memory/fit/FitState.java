package org.splitswap.runtime.memory.fit;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;

/** A pool under one of the fits, at one instant: its blocks and holes by address, and its free list. */
public final class FitState implements PoolView {
    /** A rover that sends the next search to the head of the list. */
    public static final long HEAD = Long.MAX_VALUE;

    /** What never changes. {@code start} has the holes of the new pool, which are all the memory that blocks can use. */
    private record Ground(PoolLayout layout, List<Extent> start, long bytes, long largest) {
        static Ground of(PoolLayout layout) {
            List<Extent> start = GivenHoles.in(layout);
            LongSummaryStatistics sizes = start.stream().mapToLong(Extent::size).summaryStatistics();
            return new Ground(layout, List.copyOf(start), sizes.getSum(), sizes.getMax());
        }
    }

    private final Ground ground;
    private final AddressMap map;

    /** Null if the free list is by address, since the map then serves for it. */
    private final @Nullable LinkedHoles list;

    private final long rover;
    private final long requestedBytes;
    private final long movedBytes;

    private FitState(
            Ground ground,
            AddressMap map,
            @Nullable LinkedHoles list,
            long rover,
            long requestedBytes,
            long movedBytes) {
        this.ground = ground;
        this.map = map;
        this.list = list;
        this.rover = rover;
        this.requestedBytes = requestedBytes;
        this.movedBytes = movedBytes;
    }

    public static FitState empty(PoolLayout layout) {
        return of(layout, List.of(), GivenHoles.in(layout), HEAD);
    }

    /** The pool that has just these blocks, and these holes in this order. Together they must cover its memory. */
    public static FitState of(PoolLayout layout, List<Block> blocks, List<Extent> freeList, long rover) {
        Ground ground = Ground.of(layout);
        Iterator<AddressMap.Piece> pieces = Stream.concat(
                        blocks.stream().map(AddressMap.Piece::of),
                        freeList.stream().map(AddressMap.Piece::hole))
                .sorted(Comparator.comparingLong(AddressMap.Piece::offset))
                .iterator();
        AddressMap map = AddressMap.EMPTY;
        for (Extent stretch : ground.start()) {
            for (long at = stretch.offset(); at < stretch.end(); ) {
                require(pieces.hasNext(), "memory is neither free nor in use");
                AddressMap.Piece piece = pieces.next();
                require(
                        piece.offset() == at
                                && piece.extent().size() > 0
                                && piece.extent().size() <= stretch.end() - at,
                        "blocks and holes do not lie side by side");
                map = map.with(piece);
                at = piece.extent().end();
            }
        }
        require(!pieces.hasNext(), "a block or hole lies outside the pool");
        return new FitState(
                ground,
                map,
                layout.conventions().freeList() == Conventions.FreeList.ADDRESS
                        ? null
                        : LinkedHoles.of(layout, freeList),
                rover,
                blocks.stream().mapToLong(Block::requested).sum(),
                0);
    }

    @Override
    public FitState apply(PoolEvent event) {
        if (event instanceof PoolEvent.Allocate allocate) {
            return taking(allocate.extent(), allocate.block(), allocate.block().requested());
        }
        if (event instanceof PoolEvent.Free free) {
            requireLive(free.block());
            return freeing(free.extent(), -free.block().requested());
        }
        if (event instanceof FitEvent.Coalesce merge) {
            return merging(merge.extent());
        }
        if (event instanceof PoolEvent.Resize resize) {
            return resized(resize.before(), resize.block());
        }
        if (event instanceof PoolEvent.Moved moved) {
            return slid(moved.block(), moved.from());
        }
        // Where frees do not coalesce, defragmenting begins by doing so.
        return event instanceof PoolEvent.Defrag plan
                        && plan.gains()
                        && !layout().conventions().coalesce()
                ? coalesced()
                : this;
    }

    public HoleList freeList() {
        return list == null ? new AddressedHoles(map) : list;
    }

    /** For next fit, the address of the last remainder; or {@link #HEAD}. */
    public long rover() {
        return rover;
    }

    /** The place in the free list where a search begins. */
    public int searchStart() {
        return freeList().indexAt(rover);
    }

    /** Whether a search must look at every hole, even if the first will do. */
    public boolean searchesAll() {
        return layout().allocator() == AllocatorKind.BEST_FIT || layout().allocator() == AllocatorKind.WORST_FIT;
    }

    /** How many holes a walk of the list looks at, to end with this one or with none. */
    public int searchedFor(Optional<Extent> chosen) {
        HoleList holes = freeList();
        return chosen.isEmpty() || searchesAll()
                ? holes.size()
                : Math.floorMod(holes.indexAt(chosen.get().offset()) - searchStart(), holes.size()) + 1;
    }

    /** The block or hole that has an address. The used memory between given holes is neither. */
    public Optional<AddressMap.Piece> at(long address) {
        return map.at(address);
    }

    /** What lies just below an extent. */
    public FitEvent.Neighbour below(Extent extent) {
        return extent.offset() % layout().maxBlock() == 0 ? FitEvent.Neighbour.EDGE : neighbourAt(extent.offset() - 1);
    }

    /** What lies just above an extent. */
    public FitEvent.Neighbour above(Extent extent) {
        return extent.end() == segmentAt(extent.offset()).end() ? FitEvent.Neighbour.EDGE : neighbourAt(extent.end());
    }

    /** An extent together with the holes on either side of it. */
    public Extent withFreeNeighbours(Extent extent) {
        long from = below(extent) == FitEvent.Neighbour.FREE
                ? holeAt(extent.offset() - 1).offset()
                : extent.offset();
        long to =
                above(extent) == FitEvent.Neighbour.FREE ? holeAt(extent.end()).end() : extent.end();
        return new Extent(from, to - from);
    }

    /** The holes that the pool started with, by address. No block ever lies outside them, or in two. */
    public List<Extent> usable() {
        return ground.start();
    }

    /** The hole that has an address. */
    public Extent holeAt(long address) {
        return map.holeAt(address).orElseThrow(() -> new IllegalArgumentException("memory is used twice"));
    }

    /** Whether an extent is just one hole. */
    public boolean hasHole(Extent extent) {
        return map.at(extent.offset()).equals(Optional.of(AddressMap.Piece.hole(extent)));
    }

    long freeBytesIn(Extent range) {
        return map.freeBytesBelow(range.end()) - map.freeBytesBelow(range.offset());
    }

    Optional<Extent> firstHoleFrom(long address) {
        return map.firstHole(address, 1);
    }

    @Override
    public PoolLayout layout() {
        return ground.layout();
    }

    @Override
    public long blockSizeFor(long requested) {
        return layout().needs(requested);
    }

    @Override
    public List<Block> blocks() {
        return map.blocks();
    }

    @Override
    public List<Extent> holes() {
        return map.holes();
    }

    @Override
    public List<Patch> patches(Extent range, long grain) {
        return map.patches(range, grain);
    }

    @Override
    public long freeBytes() {
        return map.freeBytes();
    }

    @Override
    public long allocatedBytes() {
        return ground.bytes() - freeBytes();
    }

    @Override
    public long requestedBytes() {
        return requestedBytes;
    }

    @Override
    public long largestFree() {
        return map.largestHole();
    }

    @Override
    public long movedBytes() {
        return movedBytes;
    }

    /** {@code 1 − largest hole / best}, where best is all the free bytes, or as many as a segment or a given hole has. */
    @Override
    public double fragmentation() {
        return freeBytes() == 0 ? 0 : 1 - (double) largestFree() / Math.min(freeBytes(), ground.largest());
    }

    private FitEvent.Neighbour neighbourAt(long address) {
        return map.holeAt(address).isPresent() ? FitEvent.Neighbour.FREE : FitEvent.Neighbour.IN_USE;
    }

    /** With the front of a hole given to a block, which is new or grows into it. */
    private FitState taking(Extent front, Block block, long moreRequested) {
        boolean searched = block.offset() == front.offset();
        Extent hole = holeAt(front.offset());
        require(
                hole.offset() == front.offset() && front.size() > 0 && front.size() <= hole.size(),
                "a block is not the front of a hole");
        boolean exact = front.size() == hole.size();
        long next = rover;
        if (layout().allocator() == AllocatorKind.NEXT_FIT && (searched || hole.contains(rover))) {
            // With no remainder, the search goes on from its address, or else at the next hole in the list.
            next = exact && list != null ? offsetAfter(hole, list) : front.end();
        }
        return new FitState(
                ground,
                map.covering(AddressMap.Piece.of(block)),
                list == null ? null : list.cut(hole, front.size()),
                next,
                requestedBytes + moreRequested,
                movedBytes);
    }

    private static long offsetAfter(Extent hole, HoleList list) {
        int next = list.indexAt(hole.offset()) + 1;
        return next == list.size() ? HEAD : list.get(next).offset();
    }

    private FitState holding(Block block, long moreRequested) {
        return new FitState(
                ground, map.with(AddressMap.Piece.of(block)), list, rover, requestedBytes + moreRequested, movedBytes);
    }

    private FitState freeing(Extent hole, long moreRequested) {
        return new FitState(
                ground,
                map.with(AddressMap.Piece.hole(hole)),
                list == null ? null : list.freeing(hole),
                rover,
                requestedBytes + moreRequested,
                movedBytes);
    }

    /** With the holes that make up a range as one hole, which goes into the list as a freed block does. */
    private FitState merging(Extent range) {
        FitState joined = joining(range);
        return new FitState(
                ground,
                joined.map,
                joined.list == null ? null : joined.list.freeing(range),
                rover,
                requestedBytes,
                movedBytes);
    }

    /** With the holes that make up a range as one piece of the map, and none of them in the list. */
    private FitState joining(Extent range) {
        require(
                range.size() > 0 && range.end() <= segmentAt(range.offset()).end(),
                "a hole crosses the end of a segment");

        LinkedHoles others = list;
        for (long at = range.offset(); at < range.end(); ) {
            Extent hole = holeAt(at);
            require(hole.offset() == at && hole.end() <= range.end(), "a merge takes part of a hole");

            others = others == null ? null : others.without(hole);
            at = hole.end();
        }
        return new FitState(
                ground, map.covering(AddressMap.Piece.hole(range)), others, rover, requestedBytes, movedBytes);
    }

    private FitState resized(Block before, Block block) {
        requireLive(before);
        long growth = block.size() - before.size();
        require(
                block.offset() == before.offset()
                        && block.size() > 0
                        && block.extent().end() <= segmentAt(block.offset()).end(),
                "a block is resized elsewhere");
        long moreRequested = block.requested() - before.requested();
        if (growth > 0) {
            return taking(new Extent(before.extent().end(), growth), block, moreRequested);
        }
        return (growth < 0 ? freeing(new Extent(block.extent().end(), -growth), 0) : this)
                .holding(block, moreRequested);
    }

    /** A block slides down over free memory, and what it leaves behind merges with the hole above. */
    private FitState slid(Block block, Extent from) {
        requireLive(block.at(from));
        require(block.offset() < from.offset() && block.size() == from.size(), "a block does not slide down");
        long start = holeAt(block.offset()).offset();
        long end = withFreeNeighbours(from).end();
        FitState state = freeing(from, 0).joining(new Extent(start, end - start));
        if (start < block.offset()) { // a block below was freed after the plan was made
            state = state.freeing(new Extent(start, block.offset() - start), 0);
        }
        state = state.holding(block, 0)
                .freeing(new Extent(block.extent().end(), end - block.extent().end()), 0);
        return new FitState(ground, state.map, state.list, HEAD, requestedBytes, movedBytes + block.requested());
    }

    private FitState coalesced() {
        FitState state = this;
        for (Extent hole : holes()) {
            if (state.below(hole) == FitEvent.Neighbour.FREE) {
                long start = state.holeAt(hole.offset() - 1).offset();
                state = state.apply(new FitEvent.Coalesce(new Extent(start, hole.end() - start)));
            }
        }
        return state;
    }

    private void requireLive(Block block) {
        require(map.at(block.offset()).equals(Optional.of(AddressMap.Piece.of(block))), "a block is not in the pool");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
