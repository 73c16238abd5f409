package org.splitswap.runtime.memory.arena;

import java.util.List;
import java.util.Optional;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;

/**
 * An arena at one instant. The allocator itself needs only the pointer and a count; the map is for those who look at it.
 * Holes below the pointer are free, but cannot be used, so they never count as the largest free block.
 */
public final class ArenaState implements PoolView {
    private final PoolLayout layout;
    private final AddressMap emptyMap;
    private final AddressMap map;
    private final long pointer;
    private final long requestedBytes;

    private ArenaState(PoolLayout layout, AddressMap emptyMap, AddressMap map, long pointer, long requestedBytes) {
        this.layout = layout;
        this.emptyMap = emptyMap;
        this.map = map;
        this.pointer = pointer;
        this.requestedBytes = requestedBytes;
    }

    public static ArenaState empty(PoolLayout layout) {
        AddressMap map = AddressMap.EMPTY;
        for (Extent segment : layout.evenSegments()) {
            map = map.with(AddressMap.Piece.hole(segment));
        }
        return new ArenaState(layout, map, map, 0, 0);
    }

    /** The arena that has just these blocks, which are given by address. */
    public static ArenaState of(PoolLayout layout, List<Block> blocks, long pointer) {
        ArenaState state = empty(layout);
        for (Block block : blocks) {
            state = state.skippingTo(block.offset()).apply(new PoolEvent.Allocate(block, 0));
        }
        return state.skippingTo(pointer);
    }

    @Override
    public ArenaState apply(PoolEvent event) {
        if (event instanceof PoolEvent.Allocate allocate) {
            return bumping(allocate.extent())
                    .holding(allocate.block(), allocate.block().requested());
        }
        if (event instanceof PoolEvent.Free free) {
            requireLive(free.block());
            return leaving(free.extent(), -free.block().requested());
        }
        if (event instanceof ArenaEvent.SkipRest skip) {
            return bumping(skip.extent()).leaving(skip.extent(), 0);
        }
        if (event instanceof ArenaEvent.Rewind) {
            require(liveBlocks() == 0, "an arena is reset with blocks in use");
            return new ArenaState(layout, emptyMap, emptyMap, 0, 0);
        }
        return event instanceof PoolEvent.Resize resize ? resized(resize.before(), resize.block()) : this;
    }

    /** Where the next block starts. Nothing at or above it has been handed out since the last reset. */
    public long pointer() {
        return pointer;
    }

    public int liveBlocks() {
        return map.blockCount();
    }

    /** The bytes below the pointer that are free, and of no use until every block is. */
    public long deadBytes() {
        return pointer - allocatedBytes();
    }

    /** What is left of the pointer's segment. */
    public Extent rest() {
        return new Extent(
                pointer, Math.min(layout.size(), PoolLayout.roundUp(pointer + 1, layout.maxBlock())) - pointer);
    }

    @Override
    public PoolLayout layout() {
        return layout;
    }

    @Override
    public long blockSizeFor(long requested) {
        return layout.needs(requested);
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
    public long requestedBytes() {
        return requestedBytes;
    }

    @Override
    public long largestFree() {
        return Math.max(rest().size(), Math.min(layout.maxBlock(), layout.size() - rest().end()));
    }

    /** With the pointer past an extent, at whose start the caller puts something. */
    private ArenaState bumping(Extent extent) {
        Extent rest = rest();
        require(
                extent.offset() == pointer && extent.size() > 0 && extent.size() <= rest.size(),
                "a block is not at the arena's pointer");
        AddressMap after = extent.size() == rest.size()
                ? map
                : map.with(AddressMap.Piece.hole(new Extent(extent.end(), rest.end() - extent.end())));
        return new ArenaState(layout, emptyMap, after, extent.end(), requestedBytes);
    }

    private ArenaState holding(Block block, long moreRequested) {
        return new ArenaState(
                layout, emptyMap, map.with(AddressMap.Piece.of(block)), pointer, requestedBytes + moreRequested);
    }

    /** With a hole below the pointer. It is joined to such holes beside it, only so that the map stays small. */
    private ArenaState leaving(Extent extent, long moreRequested) {
        Extent segment = segmentAt(extent.offset());
        Optional<Extent> below = deadAt(extent.offset() - 1, segment);
        Optional<Extent> above = deadAt(extent.end(), segment);
        long from = below.orElse(extent).offset();
        AddressMap after = map.with(AddressMap.Piece.hole(extent));
        after = below.isPresent() ? after.without(extent.offset()) : after;
        after = above.isPresent() ? after.without(extent.end()) : after;
        if (below.isPresent() || above.isPresent()) {
            after = after.with(
                    AddressMap.Piece.hole(new Extent(from, above.orElse(extent).end() - from)));
        }
        return new ArenaState(layout, emptyMap, after, pointer, requestedBytes + moreRequested);
    }

    private Optional<Extent> deadAt(long address, Extent segment) {
        return segment.contains(address) && address < pointer ? map.holeAt(address) : Optional.empty();
    }

    private ArenaState resized(Block before, Block block) {
        requireLive(before);
        require(
                block.offset() == before.offset()
                        && block.size() > 0
                        && block.extent().end() <= segmentAt(block.offset()).end(),
                "a block is resized elsewhere");
        long growth = block.size() - before.size();
        ArenaState state = this;
        if (growth > 0) {
            AddressMap after =
                    bumping(new Extent(before.extent().end(), growth)).map.without(pointer);
            state = new ArenaState(layout, emptyMap, after, block.extent().end(), requestedBytes);
        }
        state = state.holding(block, block.requested() - before.requested());
        return growth < 0 ? state.leaving(new Extent(block.extent().end(), -growth), 0) : state;
    }

    private ArenaState skippingTo(long address) {
        require(pointer <= address && address <= layout.size(), "a block lies beyond the arena's pointer");
        ArenaState state = this;
        while (state.pointer < address) {
            Extent skipped =
                    new Extent(state.pointer, Math.min(address, state.rest().end()) - state.pointer);
            state = state.bumping(skipped).leaving(skipped, 0);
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
