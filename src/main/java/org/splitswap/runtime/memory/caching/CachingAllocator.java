package org.splitswap.runtime.memory.caching;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

/**
 * PyTorch's caching allocator. Asking the card for memory is slow, and giving it back waits for the GPU, so this asks for
 * whole <em>segments</em>, cuts them into blocks by best fit, and keeps them when their blocks are freed.
 *
 * <pre>
 *   stream 0, small   |A|B|  |                          reserved:  all the segments
 *   stream 0, large   |   C   |      |  D  |  |  E  |   allocated: A to F
 *   stream 1, large   |  F  |              |
 * </pre>
 *
 * <p>Each segment belongs to one {@link BlockPool}. Between calls no two free blocks of a segment touch. Blocks never move,
 * so one block in use keeps its whole segment from going back to the card.
 */
public sealed class CachingAllocator extends Allocator<CachingState> permits CacheReplay {
    final CacheIndex index = new CacheIndex();

    public CachingAllocator(PoolLayout layout, Consumer<PoolEvent> listener) {
        this(CachingState.empty(layout), listener);
    }

    CachingAllocator(CachingState start, Consumer<PoolEvent> listener) {
        super(CachingState.class, start, listener);
        start.cachedSegments().forEach(index::add);
    }

    /** Takes the smallest free block of the request's pool that fits, or else a new segment. */
    @Override
    protected Allocation place(Handle handle, BlockRequest request) {
        long rounded = view().blockSizeFor(request.bytes());
        BlockPool pool = BlockPool.of(request.stream(), rounded);
        emit(new PoolEvent.RoundUp(request.name(), request.bytes(), rounded));
        Optional<Extent> cached = index.bestFit(pool, rounded);
        if (cached.isPresent()) {
            emit(new CachingEvent.Cached(request.name(), pool, cached.get()));
            return take(cached.get(), frontOf(cached.get(), pool, rounded), handle, request);
        }

        long segmentSize = CacheRules.segmentSize(rounded);
        emit(new CachingEvent.Miss(request.name(), pool, rounded, segmentSize));
        if (segmentSize > view().cardFreeBytes()) {
            releaseIdleSegments(true);
        }
        if (segmentSize > Math.min(view().cardFreeBytes(), view().layout().maxBlock())) {
            emit(new CachingEvent.Refused(pool, segmentSize, view().cardFreeBytes()));
            return refuse(request.name(), explainNoFit(request.bytes()));
        }
        Extent segment = index.unusedAddresses(segmentSize);
        reserve(segment, pool);
        return take(segment, frontOf(segment, pool, rounded), handle, request);
    }

    /** The part of a free block that a request gets: all of it, unless the remainder is worth splitting off. */
    static Extent frontOf(Extent hole, BlockPool pool, long rounded) {
        return CacheRules.splits(pool.kind(), hole.size() - rounded) ? new Extent(hole.offset(), rounded) : hole;
    }

    /** Hands out part of a free block, and leaves the rest in the cache. */
    final Handle take(Extent hole, Extent part, Handle handle, BlockRequest request) {
        if (!part.equals(hole)) {
            emit(new CachingEvent.Cut(hole, part));
        }
        emit(new PoolEvent.Allocate(
                new Block(handle, request.name(), part, request.bytes(), request.reserved()), 0, hole.size(), 0));
        CachedSegment segment = view().holding(hole.offset());
        index.removeHole(segment, hole);
        sides(hole, part).forEach(rest -> index.addHole(segment, rest));
        return handle;
    }

    /** Frees a block, and merges it with its free neighbours. The segment is kept. */
    @Override
    protected void giveBack(Block block, boolean outgrown) {
        emit(new PoolEvent.Free(block, outgrown));
        CachedSegment segment = view().holding(block.offset());
        Extent merged = segment.withFreeNeighbours(block.extent());
        if (!merged.equals(block.extent())) {
            sides(merged, block.extent()).forEach(neighbour -> index.removeHole(segment, neighbour));
            emit(new CachingEvent.Coalesce(merged, block.extent()));
        }
        index.addHole(segment, merged);
    }

    /** What lies before and after a part of a whole. Either may be empty. */
    private static List<Extent> sides(Extent whole, Extent part) {
        return List.of(
                new Extent(whole.offset(), part.offset() - whole.offset()),
                new Extent(part.end(), whole.end() - part.end()));
    }

    /** What {@code torch.cuda.empty_cache()} does. */
    @Override
    public boolean emptyCache() {
        releaseIdleSegments(false);
        return true;
    }

    private void releaseIdleSegments(boolean cardFull) {
        List<CachedSegment> idle =
                index.idleSegments().stream().map(view()::holding).toList();
        emit(new CachingEvent.Flush(cardFull, idle.size(), view().idleBytes()));
        idle.forEach(this::releaseToCard);
    }

    final void reserve(Extent segment, BlockPool pool) {
        emit(new CachingEvent.NewSegment(segment, pool));
        index.add(view().holding(segment.offset()));
    }

    final void releaseToCard(CachedSegment segment) {
        emit(new CachingEvent.Release(segment.extent(), segment.pool()));
        index.remove(segment);
    }

    /** As with {@code Tensor.resize_}, a tensor that still fits its block keeps all of it. */
    @Override
    protected boolean resizeInPlace(Block block, long bytes) {
        boolean fits = view().blockSizeFor(bytes) <= block.size();
        if (fits) {
            emit(new PoolEvent.Resize(new Block(block.handle(), block.name(), block.extent(), bytes, false), block));
        }
        return fits;
    }

    @Override
    protected int streamOf(Block block) {
        return view().holding(block.offset()).pool().stream();
    }

    @Override
    public boolean wouldFit(long bytes) {
        long rounded = view().blockSizeFor(bytes);
        return index.bestFit(BlockPool.of(0, rounded), rounded).isPresent()
                || CacheRules.segmentSize(rounded)
                        <= Math.min(
                                view().cardFreeBytes() + view().idleBytes(),
                                view().layout().maxBlock());
    }

    @Override
    public NoFit explainNoFit(long bytes) {
        return explainNoFit(bytes, view().cardFreeBytes());
    }

    final NoFit explainNoFit(long bytes, long cardFree) {
        CachingState state = view();
        long rounded = state.blockSizeFor(bytes);
        long free = state.cachedBytes() + cardFree;
        NoFit.Reason reason;
        if (CacheRules.segmentSize(rounded)
                > Math.min(state.layout().size(), state.layout().maxBlock())) {
            reason = NoFit.Reason.ABOVE_MAX_BLOCK;
        } else if (free < bytes) {
            reason = NoFit.Reason.TOO_LITTLE_FREE;
        } else {
            reason = free < rounded ? NoFit.Reason.ROUNDING : NoFit.Reason.NO_SEGMENT;
        }
        return new NoFit(
                reason, bytes, rounded, free, Math.max(state.largestHole(), cardFree + state.idleBytes()), false);
    }
}
