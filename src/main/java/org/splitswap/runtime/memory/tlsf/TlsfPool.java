package org.splitswap.runtime.memory.tlsf;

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
 * Two-level segregated fit: nearly best fit, with no search along a list.
 *
 * <p>Each hole is <em>filed</em> in the list of its {@link SizeClass}, and a bit says which lists have a hole. A request is
 * rounded up to the next class boundary, so that any hole from that class upwards fits, and the next set bit leads to one.
 *
 * <pre>
 *   first level    second level       a request of 1,000 starts at class 1008;
 *   512   1        0 0 … 0 1 0        that bit is 0, so it goes on to 2K, and
 *   1K    0        0 0 … 0 0 0        passes over the hole of 1,000 in class 992
 *   2K    1        0 1 … 0 0 0
 * </pre>
 *
 * <p>Between calls, every hole is in its list and no two holes of a segment are neighbours.
 */
public final class TlsfPool extends Allocator<TlsfState> {
    public TlsfPool(PoolLayout layout, Consumer<PoolEvent> listener) {
        super(TlsfState.class, TlsfState.empty(layout), listener);
    }

    /** Takes the front of the hole that the bitmaps lead to. Only the search is rounded up to a class, and not the block. */
    @Override
    protected Allocation place(Handle handle, BlockRequest request) {
        String name = request.name();
        long blockSize = view().blockSizeFor(request.bytes());
        emit(new PoolEvent.RoundUp(name, request.bytes(), blockSize));
        Optional<Extent> found = view().holeFor(blockSize);
        emit(new TlsfEvent.Search(name, blockSize, found));
        if (found.isEmpty()) {
            return refuse(name, explainNoFit(request.bytes()));
        }
        Extent hole = found.get();
        if (hole.size() > blockSize) {
            emit(new TlsfEvent.Split(hole, name, blockSize));
        }
        Extent front = new Extent(hole.offset(), blockSize);
        Block block = new Block(handle, name, front, request.bytes(), request.reserved());
        emit(new PoolEvent.Allocate(block, 0, hole.size(), 0));
        return handle;
    }

    @Override
    protected void giveBack(Block block, boolean outgrown) {
        emit(new PoolEvent.Free(block, outgrown));
        mergeAndFile(block.extent());
    }

    /** Merges at once with a free neighbour on either side, and files the result by its size. */
    private void mergeAndFile(Extent freed) {
        Extent hole = freed;
        for (Optional<Extent> neighbour : List.of(view().holeBelow(freed), view().holeAbove(freed))) {
            if (neighbour.isPresent()) {
                hole = TlsfState.together(hole, neighbour.get());
                emit(new TlsfEvent.Merge(hole, neighbour.get()));
            }
        }
        emit(new TlsfEvent.Insert(hole));
    }

    /** A block gives up its end, or grows into the hole above it. */
    @Override
    protected boolean resizeInPlace(Block block, long bytes) {
        Extent wanted = new Extent(block.offset(), view().blockSizeFor(bytes));
        if (wanted.end()
                > view().holeAbove(block.extent()).orElse(block.extent()).end()) {
            return false;
        }
        emit(new PoolEvent.Resize(new Block(block.handle(), block.name(), wanted, bytes, false), block));
        view().unfiled().ifPresent(this::mergeAndFile);
        return true;
    }

    @Override
    public boolean wouldFit(long bytes) {
        return view().holeFor(view().blockSizeFor(bytes)).isPresent();
    }

    @Override
    public NoFit explainNoFit(long bytes) {
        TlsfState state = view();
        long blockSize = state.blockSizeFor(bytes);
        NoFit.Reason reason =
                NoFit.Reason.bySize(bytes, blockSize, state.segmentAt(0).size(), state.freeBytes());
        if (reason == NoFit.Reason.SCATTERED && state.largestFree() >= blockSize) {
            reason = NoFit.Reason.PASSED_OVER;
        }
        return new NoFit(reason, bytes, blockSize, state.freeBytes(), state.largestFree(), false);
    }
}
