package org.splitswap.runtime.memory.caching;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;

/**
 * The caching allocator, made to follow a real program's recording. Segments and blocks go where the recording says, and
 * the rules only explain why, or own up that they chose otherwise.
 *
 * <p>A recording that contradicts itself is refused with an {@link IllegalArgumentException} that says where.
 */
public final class CacheReplay extends CachingAllocator {
    /** How the request that is under way ends, in place of what the rules would do. */
    private @Nullable Function<Handle, Allocation> recorded;

    private int allocations;
    private int predicted;

    public CacheReplay(CachingState start, Consumer<PoolEvent> listener) {
        super(start, listener);
    }

    /**
     * Puts a block at its recorded address.
     *
     * @param blockSize its true size, if that is known; otherwise the rule for splitting decides
     * @param newSegment the segment that the card gave for this request, if it gave one
     */
    public Handle allocateAt(BlockRequest request, long address, OptionalLong blockSize, Optional<Extent> newSegment) {
        recorded = handle -> follow(handle, request, address, blockSize, newSegment);
        return (Handle) allocate(request);
    }

    /** A request that failed, when the card had so many bytes left. */
    public NoFit fail(BlockRequest request, long cardFree) {
        recorded = handle -> {
            long rounded = announce(request);
            BlockPool pool = BlockPool.of(request.stream(), rounded);
            if (index.bestFit(pool, rounded).isEmpty()) {
                emit(new CachingEvent.Miss(request.name(), pool, rounded, CacheRules.segmentSize(rounded)));
            }
            emit(new CachingEvent.Refused(pool, CacheRules.segmentSize(rounded), cardFree));
            return refuse(request.name(), explainNoFit(request.bytes(), cardFree));
        };
        return (NoFit) allocate(request);
    }

    /** A segment that arrives with no request of its own. */
    public void addSegment(Extent segment, BlockPool pool) {
        reserve(segment, pool);
    }

    public void releaseSegment(long address) {
        releaseToCard(view().holding(address));
    }

    /** More memory for an expandable segment. */
    public void map(Extent extent, BlockPool pool) {
        reshape(extent, new CachingEvent.Mapped(extent, pool));
    }

    /** Free memory of an expandable segment goes back to the card. */
    public void unmap(Extent extent) {
        reshape(extent, new CachingEvent.Unmapped(extent));
    }

    /** How many blocks have been put at recorded addresses. */
    public int allocations() {
        return allocations;
    }

    /** How many of those addresses the rules got right. */
    public int predicted() {
        return predicted;
    }

    @Override
    protected Allocation place(Handle handle, BlockRequest request) {
        Function<Handle, Allocation> outcome = recorded;
        recorded = null;
        return outcome == null ? super.place(handle, request) : outcome.apply(handle);
    }

    private Handle follow(
            Handle handle, BlockRequest request, long address, OptionalLong blockSize, Optional<Extent> newSegment) {
        long rounded = announce(request);
        BlockPool pool = BlockPool.of(request.stream(), rounded);
        Optional<Extent> expected = index.bestFit(pool, rounded);
        if (expected.isEmpty()) {
            emit(new CachingEvent.Miss(request.name(), pool, rounded, CacheRules.segmentSize(rounded)));
        }
        newSegment.ifPresent(segment -> reserve(segment, pool));

        CachedSegment segment = view().holding(address);
        long least = blockSize.orElse(rounded);
        Extent hole = segment.holeAt(address)
                .filter(free -> free.end() - address >= least && least >= request.bytes())
                .orElseThrow(
                        () -> new IllegalArgumentException("%s bytes are allocated at 0x%x, where so much is not free"
                                .formatted(request.bytes(), address)));
        Extent part = blockSize.isPresent()
                ? new Extent(address, least)
                : frontOf(new Extent(address, hole.end() - address), segment.pool(), rounded);
        boolean asPredicted = expected.or(() -> newSegment)
                .filter(choice -> choice.offset() == address)
                .isPresent();
        if (!asPredicted) {
            emit(new CachingEvent.Unpredicted(request.name(), part, expected));
        } else if (expected.isPresent()) {
            emit(new CachingEvent.Cached(request.name(), pool, hole));
        }
        allocations++;
        predicted += asPredicted ? 1 : 0;
        return take(hole, part, handle, request);
    }

    private long announce(BlockRequest request) {
        long rounded = view().blockSizeFor(request.bytes());
        emit(new PoolEvent.RoundUp(request.name(), request.bytes(), rounded));
        return rounded;
    }

    private void reshape(Extent extent, CachingEvent event) {
        List<CachedSegment> before = segmentsTouching(extent);
        emit(event);
        before.forEach(index::remove);
        segmentsTouching(extent).forEach(index::add);
    }

    private List<CachedSegment> segmentsTouching(Extent extent) {
        return Stream.of(extent.offset() - 1, extent.offset(), extent.end())
                .flatMap(address -> view().segmentHolding(address).stream())
                .distinct()
                .toList();
    }
}
