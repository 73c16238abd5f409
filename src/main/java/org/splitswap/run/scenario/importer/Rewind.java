package org.splitswap.run.scenario.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.splitswap.base.Progress;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CacheRules;
import org.splitswap.runtime.memory.caching.CachedSegment;

/**
 * Finds the state in which a snapshot's history begins. Recording usually starts in the middle of a run, and only the last
 * state is stored, so this undoes the entries from the last to the first.
 *
 * <p>A history that does not lead to the last state is refused with an {@link IllegalArgumentException}.
 */
final class Rewind {
    private final boolean expandable;
    private final NavigableMap<Long, DeviceHistory.Segment> segments = new TreeMap<>();
    private final NavigableMap<Long, DeviceHistory.Held> blocks = new TreeMap<>();

    /** By the index of an entry: the true size of the block that it made, where that is known. */
    private final Map<Integer, Long> sizes = new HashMap<>();

    /** By the index of an entry: the pool of the memory that it got from the card. */
    private final Map<Integer, BlockPool> pools = new HashMap<>();

    private long reserved;
    private long cardBytes;

    Rewind(DeviceHistory history) {
        expandable = history.expandable();
        history.segments().forEach(this::add);
        history.blocks().forEach(this::add);
        for (int index = history.entries().size() - 1; index >= 0; index--) {
            Progress.stopIfCancelled();
            undo(history.entries().get(index), index);
        }
    }

    /** The most that was reserved at once or, if that is more, that was reserved and free when a request failed. */
    long cardBytes() {
        return cardBytes;
    }

    /** An expandable segment splits off any remainder, so there a block is just its rounded request. */
    OptionalLong blockSize(int index, long requested) {
        Long known = sizes.get(index);
        return known != null
                ? OptionalLong.of(known)
                : expandable ? OptionalLong.of(CacheRules.rounded(requested)) : OptionalLong.empty();
    }

    BlockPool poolOf(int index) {
        return Objects.requireNonNull(pools.get(index));
    }

    /** The first state's segments. Each of their blocks is made from its place by {@code naming}, in the order of addresses. */
    List<CachedSegment> firstSegments(BiFunction<DeviceHistory.Held, Extent, Block> naming) {
        blocks.keySet().forEach(this::holding);
        List<CachedSegment> first = new ArrayList<>();
        for (DeviceHistory.Segment segment : segments.values()) {
            List<Block> inUse = new ArrayList<>();
            for (DeviceHistory.Held block : blocks.subMap(
                            segment.extent().offset(), segment.extent().end())
                    .values()) {
                long next = Math.min(
                        segment.extent().end(),
                        Objects.requireNonNullElse(blocks.higherKey(block.address()), Long.MAX_VALUE));
                long size = reaching(block, next, segment).size().orElse(CacheRules.rounded(block.requested()));
                inUse.add(naming.apply(block, new Extent(block.address(), size)));
            }
            first.add(CachedSegment.of(segment.extent(), segment.pool(), inUse));
        }
        return first;
    }

    private void undo(DeviceHistory.TraceEntry entry, int index) {
        switch (entry.action()) {
            case ALLOC -> undoAlloc(entry.address(), index);
            case FREE_COMPLETED ->
                add(new DeviceHistory.Held(entry.address(), entry.bytes(), OptionalLong.empty(), Optional.empty()));
            case SEGMENT_ALLOC, SEGMENT_MAP -> pools.put(index, cutOut(entry.extent()));
            case SEGMENT_FREE ->
                add(new DeviceHistory.Segment(
                        entry.extent(),
                        new BlockPool(
                                entry.stream(),
                                entry.bytes() == CacheRules.SMALL_SEGMENT
                                        ? BlockPool.Kind.SMALL
                                        : BlockPool.Kind.LARGE)));
            case SEGMENT_UNMAP -> mapAgain(entry);
            case OOM -> cardBytes = Math.max(cardBytes, reserved + entry.cardFree());
        }
    }

    private void undoAlloc(long address, int index) {
        DeviceHistory.Held block = blocks.remove(address);
        require(block != null, "the block at 0x%x is allocated and never freed, but is not there at the end", address);
        Objects.requireNonNull(block).size().ifPresent(size -> sizes.put(index, size));
        DeviceHistory.Segment segment = holding(address);
        Map.Entry<Long, DeviceHistory.Held> below = blocks.lowerEntry(address);
        if (below != null && segment.extent().contains(below.getKey())) {
            blocks.put(below.getKey(), reaching(below.getValue(), address, segment));
        }
    }

    /** A gap that is too small to have been split off must be part of the block before it. That tells the block's size. */
    private DeviceHistory.Held reaching(DeviceHistory.Held block, long next, DeviceHistory.Segment segment) {
        long gap = next - block.address() - CacheRules.rounded(block.requested());
        return block.size().isEmpty()
                        && !expandable
                        && gap >= 0
                        && !CacheRules.splits(segment.pool().kind(), gap)
                ? block.withSize(next - block.address())
                : block;
    }

    /** Unmapped memory rejoins what it touches. Alone, its size tells its pool: a large one maps 20M at a time. */
    private void mapAgain(DeviceHistory.TraceEntry entry) {
        Extent whole = entry.extent();
        BlockPool pool = new BlockPool(
                entry.stream(),
                entry.bytes() % CacheRules.SHARED_SEGMENT == 0 ? BlockPool.Kind.LARGE : BlockPool.Kind.SMALL);
        for (long beside : List.of(whole.offset() - 1, whole.end())) {
            Map.Entry<Long, DeviceHistory.Segment> found = segments.floorEntry(beside);
            if (found != null
                    && found.getValue().extent().contains(beside)
                    && found.getValue().pool().stream() == entry.stream()) {
                Extent neighbour = found.getValue().extent();
                pool = cutOut(neighbour);
                whole = new Extent(Math.min(whole.offset(), neighbour.offset()), whole.size() + neighbour.size());
            }
        }
        add(new DeviceHistory.Segment(whole, pool));
    }

    /** Takes addresses out of their segment, and returns its pool. */
    private BlockPool cutOut(Extent extent) {
        DeviceHistory.Segment segment = holding(extent.offset());
        Extent whole = segment.extent();
        require(extent.end() <= whole.end(), "the segment at 0x%x changes its size", whole.offset());
        segments.remove(whole.offset());
        reserved -= whole.size();
        Stream.of(
                        new Extent(whole.offset(), extent.offset() - whole.offset()),
                        new Extent(extent.end(), whole.end() - extent.end()))
                .filter(side -> side.size() > 0)
                .forEach(side -> add(new DeviceHistory.Segment(side, segment.pool())));
        return segment.pool();
    }

    private DeviceHistory.Segment holding(long address) {
        Map.Entry<Long, DeviceHistory.Segment> below = segments.floorEntry(address);
        if (below == null || !below.getValue().extent().contains(address)) {
            throw new IllegalArgumentException("0x%x lies in no segment".formatted(address));
        }
        return below.getValue();
    }

    private void add(DeviceHistory.Segment segment) {
        require(
                segments.put(segment.extent().offset(), segment) == null,
                "there are two segments at 0x%x",
                segment.extent().offset());
        reserved += segment.extent().size();
        cardBytes = Math.max(cardBytes, reserved);
    }

    private void add(DeviceHistory.Held block) {
        require(
                blocks.put(block.address(), block) == null,
                "the block at 0x%x is freed, but is still in use afterwards",
                block.address());
    }

    private static void require(boolean holds, String problem, long address) {
        if (!holds) {
            throw new IllegalArgumentException(problem.formatted(address));
        }
    }
}
