package org.splitswap.runtime.memory.arena;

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
 * An arena, or bump allocator.
 *
 * <p>Each block starts at the <em>pointer</em>, which then moves past it. There is no list and no search. Freed memory is
 * not used again until the last block is freed, when the arena is <em>reset</em>: the pointer goes back to the start.
 *
 * <pre>
 *   | A | freed | C |            untouched            |
 *                   ↑ pointer
 * </pre>
 *
 * <p>So it suits blocks that die together, such as those of one frame. One block that lives on keeps all the rest.
 */
public final class ArenaPool extends Allocator<ArenaState> {
    public ArenaPool(PoolLayout layout, Consumer<PoolEvent> listener) {
        super(ArenaState.class, ArenaState.empty(layout), listener);
    }

    /** Takes the memory at the pointer. */
    @Override
    protected Allocation place(Handle handle, BlockRequest request) {
        String name = request.name();
        long needs = view().blockSizeFor(request.bytes());
        emit(new PoolEvent.RoundUp(name, request.bytes(), needs));
        if (!wouldFit(request.bytes())) {
            return refuse(name, explainNoFit(request.bytes()));
        }
        if (view().rest().size() < needs) {
            emit(new ArenaEvent.SkipRest(view().rest(), name, needs));
        }
        Block block = new Block(handle, name, new Extent(view().pointer(), needs), request.bytes(), request.reserved());
        emit(new PoolEvent.Allocate(block, 0, view().rest().size(), 0));
        return handle;
    }

    /** Gets nothing back, unless this is the last block. */
    @Override
    protected void giveBack(Block block, boolean outgrown) {
        emit(new PoolEvent.Free(block, outgrown));
        if (view().liveBlocks() == 0) {
            emit(new ArenaEvent.Rewind(new Extent(0, view().pointer())));
        }
    }

    /** Any block can shrink. Only the one just below the pointer can grow. */
    @Override
    protected boolean resizeInPlace(Block block, long bytes) {
        Extent place = new Extent(block.offset(), view().blockSizeFor(bytes));
        long limit = block.extent().end() == view().pointer()
                ? view().segmentAt(block.offset()).end()
                : block.extent().end();
        if (place.end() <= limit) {
            emit(new PoolEvent.Resize(new Block(block.handle(), block.name(), place, bytes, false), block));
        }
        return place.end() <= limit;
    }

    @Override
    public NoFit explainNoFit(long bytes) {
        ArenaState pool = view();
        long needs = pool.blockSizeFor(bytes);
        NoFit.Reason reason =
                NoFit.Reason.bySize(bytes, needs, pool.segmentAt(0).size(), pool.freeBytes());
        return new NoFit(reason, bytes, needs, pool.freeBytes(), pool.largestFree(), false);
    }
}
