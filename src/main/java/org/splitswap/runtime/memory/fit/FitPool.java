package org.splitswap.runtime.memory.fit;

import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Defragmenter;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.Move;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

/**
 * First, next, best and worst fit.
 *
 * <p>A <em>hole</em> is free memory, and the <em>free list</em> has every hole, in some order. A request looks along the
 * list and takes the front of one hole; the <em>remainder</em> keeps that hole's place. The four differ only in which hole.
 *
 * <pre>
 *   100 → 500 → 200 → 300 → 600        where a request for 212 goes
 *          ↑           ↑     ↑
 *        first        best  worst       next fit is first fit, begun at the last remainder
 * </pre>
 *
 * <p>A block is exactly what its request needs, so little is lost inside blocks. The loss is between them: holes too small
 * to use, which is <em>external fragmentation</em>. A freed block <em>coalesces</em> with the holes on either side.
 */
public final class FitPool extends Allocator<FitState> {
    private final NavigableSet<Long> reserved = new TreeSet<>();
    private final Defragmenter defragmenter =
            new Defragmenter(this, held -> new Compaction(view(), reserved, held).plan(), this::slide);

    private final SmallestHoles smallest = new SmallestHoles();

    public FitPool(PoolLayout layout, Consumer<PoolEvent> listener) {
        super(FitState.class, FitState.empty(layout), listener);
    }

    /** Searches the free list, and takes the front of the hole that it finds. */
    @Override
    protected Allocation place(Handle handle, BlockRequest request) {
        String name = request.name();
        long needs = view().blockSizeFor(request.bytes());
        emit(new PoolEvent.RoundUp(name, request.bytes(), needs));
        FitEvent.HoleSearch search = search(name, needs);
        emit(search);
        if (search.chosen().isEmpty()) {
            return refuse(name, explainNoFit(request.bytes()));
        }
        Extent hole = search.chosen().get();
        Block block = new Block(handle, name, new Extent(hole.offset(), needs), request.bytes(), request.reserved());
        if (block.reserved()) {
            reserved.add(block.offset());
        }
        emit(new PoolEvent.Allocate(block, 0, hole.size(), search.searched()));
        return handle;
    }

    /** First and next fit stop at a hole that is large enough. Best and worst fit must see them all, and take the first on a tie. */
    private FitEvent.HoleSearch search(String name, long needs) {
        FitState pool = view();
        HoleList list = pool.freeList();
        Optional<Extent> hole =
                switch (pool.layout().allocator()) {
                    case NEXT_FIT -> list.firstWith(needs, pool.rover());
                    case BEST_FIT ->
                        list instanceof LinkedHoles linked ? linked.smallestWith(needs) : smallest.with(needs, pool);
                    case WORST_FIT -> list.firstWith(Math.max(needs, pool.largestFree()), FitState.HEAD);
                    default -> list.firstWith(needs, FitState.HEAD);
                };
        return new FitEvent.HoleSearch(name, needs, pool.searchStart(), pool.searchedFor(hole), hole);
    }

    /** Puts a block on the free list. */
    @Override
    protected void giveBack(Block block, boolean outgrown) {
        reserved.remove(block.offset());
        emit(new PoolEvent.Free(block, outgrown));
        coalesce(block.extent());
    }

    /** Merges a new hole with its neighbours, if they are free. */
    private void coalesce(Extent hole) {
        if (view().layout().conventions().coalesce()) {
            FitEvent.NeighbourTest test = new FitEvent.NeighbourTest(hole, view().below(hole), view().above(hole));
            emit(test);
            if (test.merges()) {
                emit(new FitEvent.Coalesce(view().withFreeNeighbours(hole)));
            }
        }
    }

    /** A block shrinks by freeing its end, and grows into the hole after it if that is large enough. */
    @Override
    protected boolean resizeInPlace(Block block, long bytes) {
        Extent place = new Extent(block.offset(), view().blockSizeFor(bytes));
        if (place.end() > view().withFreeNeighbours(block.extent()).end()) {
            return false;
        }
        emit(new PoolEvent.Resize(new Block(block.handle(), block.name(), place, bytes, false), block));
        if (place.size() < block.size()) {
            coalesce(new Extent(place.end(), block.size() - place.size()));
        }
        return true;
    }

    @Override
    public NoFit explainNoFit(long bytes) {
        FitState pool = view();
        long needs = pool.blockSizeFor(bytes);
        NoFit.Reason reason =
                NoFit.Reason.bySize(bytes, needs, pool.segmentAt(0).size(), pool.freeBytes());
        boolean helps = reason == NoFit.Reason.SCATTERED
                && new Compaction(
                                pool,
                                reserved,
                                held().stream()
                                        .map(handle -> block(handle).offset())
                                        .toList())
                        .makesRoomFor(needs);
        return new NoFit(reason, bytes, needs, pool.freeBytes(), pool.largestFree(), helps);
    }

    @Override
    public Optional<Defragmenter> defragmenter() {
        return Optional.of(defragmenter);
    }

    /** Puts a block where {@link Compaction} has planned it, now that its bytes are there. */
    private void slide(Move move) {
        emit(new PoolEvent.Moved(move.block().at(move.to()), move.block().extent()));
    }

    @Override
    protected void beforeApplying(PoolEvent event) {
        smallest.follow(event, view());
    }
}
