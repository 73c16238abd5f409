package org.splitswap.runtime.memory.caching;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.AddressMap.Piece;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;

/**
 * PyTorch's cache at one instant. The pool's size is the card's memory. Of that, the segments are <em>reserved</em>, and of
 * those, the blocks are <em>allocated</em>. Addresses are virtual: they may lie far apart, and past the card's size.
 *
 * <p>An event that does not suit the state is refused with an {@link IllegalArgumentException}.
 */
public final class CachingState implements PoolView {
    private final PoolLayout layout;
    private final Optional<Recording> recording;
    private final @Nullable SegmentTree top;
    private final long requestedBytes;
    private final long peakReserved;
    private final CachingEvent.@Nullable Refused refusal;

    private CachingState(
            PoolLayout layout,
            Optional<Recording> recording,
            @Nullable SegmentTree top,
            long requestedBytes,
            long peakBefore) {
        this.layout = layout;
        this.recording = recording;
        this.top = top;
        this.requestedBytes = requestedBytes;
        peakReserved = Math.max(peakBefore, top == null ? 0 : top.reservedBytes);
        refusal = null;
    }

    private CachingState(CachingState same, CachingEvent.@Nullable Refused refusal) {
        layout = same.layout;
        recording = same.recording;
        top = same.top;
        requestedBytes = same.requestedBytes;
        peakReserved = same.peakReserved;
        this.refusal = refusal;
    }

    public static CachingState empty(PoolLayout layout) {
        return of(layout, List.of(), Optional.empty());
    }

    /** The cache that has just these segments. */
    public static CachingState of(PoolLayout layout, List<CachedSegment> segments, Optional<Recording> recording) {
        long requested = segments.stream()
                .flatMap(segment -> segment.pieces().blocks().stream())
                .mapToLong(Block::requested)
                .sum();
        CachingState state = new CachingState(layout, recording, null, requested, 0);
        for (CachedSegment segment : segments) {
            state = state.adding(state.requireUnreserved(segment));
        }
        return state;
    }

    /** The same, after a past in which so much was reserved at once. */
    public CachingState withPeakReserved(long bytes) {
        return new CachingState(layout, recording, top, requestedBytes, bytes);
    }

    @Override
    public CachingState apply(PoolEvent event) {
        if (event instanceof PoolEvent.Allocate allocate) {
            Block block = allocate.block();
            return with(having(Piece.hole(block.extent())).with(Piece.of(block)), block.requested());
        }
        if (event instanceof PoolEvent.Free free) {
            Block block = free.block();
            return with(having(Piece.of(block)).with(Piece.hole(block.extent())), -block.requested());
        }
        if (event instanceof PoolEvent.Resize resize) {
            require(
                    resize.extent().equals(resize.before().extent()),
                    "the block at 0x%x cannot change its size",
                    resize.extent());
            return with(
                    having(Piece.of(resize.before())).with(Piece.of(resize.block())),
                    resize.block().requested() - resize.before().requested());
        }
        if (event instanceof PoolEvent.RoundUp && refusal != null) {
            return new CachingState(this, null);
        }
        return event instanceof CachingEvent own ? applyOwn(own) : this;
    }

    private CachingState applyOwn(CachingEvent event) {
        if (event instanceof CachingEvent.Cut cut) {
            require(encloses(cut.extent(), cut.part()), "the block at 0x%x does not lie in free memory", cut.part());
            return with(having(Piece.hole(cut.extent())).split(cut.extent(), cut.part()), 0);
        }
        if (event instanceof CachingEvent.Coalesce merge) {
            CachedSegment segment = having(Piece.hole(merge.freed()));
            require(
                    segment.withFreeNeighbours(merge.freed()).equals(merge.extent()),
                    "the free blocks at 0x%x are not those that merge",
                    merge.extent());
            return with(segment.merged(merge.freed(), merge.extent()), 0);
        }
        if (event instanceof CachingEvent.NewSegment fresh) {
            return adding(requireUnreserved(CachedSegment.of(fresh.extent(), fresh.pool(), List.of())));
        }
        if (event instanceof CachingEvent.Release release) {
            CachedSegment segment = holding(release.extent().offset());
            require(
                    segment.isIdle() && segment.extent().equals(release.extent()),
                    "there is no wholly free segment at 0x%x to give back",
                    release.extent());
            return without(segment);
        }
        if (event instanceof CachingEvent.Refused refused) {
            return new CachingState(this, refused);
        }
        if (event instanceof CachingEvent.Mapped mapped) {
            return map(mapped);
        }
        return event instanceof CachingEvent.Unmapped unmapped ? unmap(unmapped.extent()) : this;
    }

    private CachingState map(CachingEvent.Mapped mapped) {
        CachedSegment joined = requireUnreserved(CachedSegment.of(mapped.extent(), mapped.pool(), List.of()));
        CachingState state = this;
        for (long address :
                List.of(mapped.extent().offset() - 1, mapped.extent().end())) {
            CachedSegment next = segmentHolding(address).orElse(null);
            if (next != null && next.pool().equals(mapped.pool())) {
                joined = address < mapped.extent().offset() ? next.joinedTo(joined) : joined.joinedTo(next);
                state = state.without(next);
            }
        }
        return state.adding(joined);
    }

    private CachingState unmap(Extent free) {
        CachedSegment segment = holding(free.offset());
        require(
                segment.holeAt(free.offset())
                        .filter(hole -> encloses(hole, free))
                        .isPresent(),
                "the memory that is unmapped at 0x%x is not free",
                free);
        CachingState state = without(segment);
        for (CachedSegment side : segment.without(free)) {
            state = state.adding(side);
        }
        return state;
    }

    @Override
    public PoolLayout layout() {
        return layout;
    }

    /** Present if this is a real program's cache. */
    public Optional<Recording> recording() {
        return recording;
    }

    /** The card's answer to the last request, if that failed and nothing has changed since. */
    public Optional<CachingEvent.Refused> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** The line of Python that made the request of this name. */
    public Optional<PythonLine> originOf(String name) {
        return recording.map(known -> known.origins().get(name));
    }

    /** False for a recording that does not say how large its card was. */
    public boolean isCardKnown() {
        return recording.map(Recording::cardKnown).orElse(true);
    }

    /** A block is larger than this where its remainder was not worth splitting off. */
    @Override
    public long blockSizeFor(long requested) {
        return CacheRules.rounded(layout.needs(requested));
    }

    /** By address. */
    public List<CachedSegment> cachedSegments() {
        List<CachedSegment> all = new ArrayList<>(segmentCount());
        SegmentTree.addAll(top, all);
        return all;
    }

    public int segmentCount() {
        return top == null ? 0 : top.count;
    }

    public Optional<CachedSegment> segmentHolding(long address) {
        CachedSegment below = SegmentTree.floor(top, address);
        return below != null && below.extent().contains(address) ? Optional.of(below) : Optional.empty();
    }

    /** The segment that holds an address, which must be reserved. */
    public CachedSegment holding(long address) {
        return segmentHolding(address)
                .orElseThrow(() -> new IllegalArgumentException("0x%x lies in no segment".formatted(address)));
    }

    /** The block or hole that holds an address. */
    public Optional<Piece> pieceAt(long address) {
        return segmentHolding(address).flatMap(segment -> segment.pieces().at(address));
    }

    @Override
    public List<Extent> segments() {
        return cachedSegments().stream().map(CachedSegment::extent).toList();
    }

    @Override
    public Extent segmentAt(long offset) {
        return holding(offset).extent();
    }

    @Override
    public List<Block> blocks() {
        return cachedSegments().stream()
                .flatMap(segment -> segment.pieces().blocks().stream())
                .toList();
    }

    @Override
    public List<Extent> holes() {
        return cachedSegments().stream()
                .flatMap(segment -> segment.pieces().holes().stream())
                .toList();
    }

    @Override
    public List<Patch> patches(Extent range, long grain) {
        List<Patch> found = new ArrayList<>();
        SegmentTree.addPatches(top, range, grain, found);
        return found;
    }

    @Override
    public long freeBytes() {
        return cachedBytes() + cardFreeBytes();
    }

    @Override
    public long allocatedBytes() {
        return top == null ? 0 : top.allocatedBytes;
    }

    @Override
    public long requestedBytes() {
        return requestedBytes;
    }

    @Override
    public long reservedBytes() {
        return top == null ? 0 : top.reservedBytes;
    }

    @Override
    public long peakReserved() {
        return peakReserved;
    }

    /** In PyTorch's words, "reserved but unallocated". */
    public long cachedBytes() {
        return reservedBytes() - allocatedBytes();
    }

    /** The bytes of the segments that are wholly free. */
    public long idleBytes() {
        return top == null ? 0 : top.idleBytes;
    }

    /** What the card has left. */
    public long cardFreeBytes() {
        return Math.max(0, layout.size() - reservedBytes());
    }

    /** The largest free block of any pool. */
    public long largestHole() {
        return top == null ? 0 : top.largestHole;
    }

    /** The largest free block or, if that is more, what the card would have left once the idle segments had gone back. */
    @Override
    public long largestFree() {
        return Math.max(largestHole(), cardFreeBytes() + idleBytes());
    }

    /** The segment of a block or hole, which must be just so. */
    private CachedSegment having(Piece piece) {
        CachedSegment segment = holding(piece.offset());
        require(
                piece.equals(segment.pieces().at(piece.offset()).orElse(null)),
                piece.isHole() ? "there is no such free block at 0x%x" : "there is no such block at 0x%x",
                piece.extent());
        return segment;
    }

    private CachedSegment requireUnreserved(CachedSegment fresh) {
        CachedSegment last = SegmentTree.floor(top, fresh.extent().end() - 1);
        require(
                last == null || last.extent().end() <= fresh.extent().offset(),
                "the segment at 0x%x overlaps another",
                fresh.extent());
        return fresh;
    }

    private CachingState with(CachedSegment changed, long moreRequested) {
        return new CachingState(
                layout,
                recording,
                Objects.requireNonNull(top).changed(changed),
                requestedBytes + moreRequested,
                peakReserved);
    }

    private CachingState adding(CachedSegment segment) {
        return new CachingState(layout, recording, SegmentTree.with(top, segment), requestedBytes, peakReserved);
    }

    private CachingState without(CachedSegment segment) {
        return new CachingState(
                layout, recording, SegmentTree.without(top, segment.extent().offset()), requestedBytes, peakReserved);
    }

    private static boolean encloses(Extent whole, Extent part) {
        return whole.contains(part.offset()) && part.size() > 0 && part.size() <= whole.end() - part.offset();
    }

    private static void require(boolean holds, String problem, Extent where) {
        if (!holds) {
            throw new IllegalArgumentException(problem.formatted(where.offset()));
        }
    }
}
