package org.splitswap.runtime.memory.buddy;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.DefragPlan;
import org.splitswap.runtime.memory.Defragmenter;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyEvent.SplitReason;
import org.splitswap.runtime.memory.buddy.BuddyEvent.Verdict;

/**
 * A buddy allocator.
 *
 * <p>A <em>block</em> of <em>order</em> n has 2ⁿ bytes or, in Linux, 2ⁿ pages. <em>Splitting</em> it gives two <em>buddies</em> of order n − 1,
 * whose offsets differ in exactly one bit: their size. Two free buddies <em>merge</em> back into the block that they came
 * from.
 *
 * <pre>
 *   order 19  |              512K             |     B and C are neighbours, but
 *   order 18  |      256K     |      256K     |     never merge: B's buddy is A,
 *   order 17  |   A   |   B   |   C   | free  |     at 128K XOR 128K = 0.
 *             0     128K    256K    384K
 * </pre>
 *
 * <p>Between calls, the blocks tile the pool and no two buddies are both free. Allocating and freeing each take at most
 * one split or merge for each order.
 */
public final class BuddyPool extends Allocator<BuddyState> {
    private final Defragmenter defragmenter =
            new Defragmenter(this, this::planMoves, move -> BuddyMoves.carryOut(move, view(), this::emit));

    public BuddyPool(PoolLayout layout, Consumer<PoolEvent> listener) {
        super(BuddyState.class, BuddyState.empty(layout), listener);
    }

    /** Takes the head of the lowest order's free list that fits, and splits it down to the wanted order. */
    @Override
    protected Allocation place(Handle handle, BlockRequest request) {
        String name = request.name();
        long blockSize = view().blockSizeFor(request.bytes());
        emit(new PoolEvent.RoundUp(name, request.bytes(), blockSize));

        Optional<Extent> found = view().bestFit(blockSize);
        if (found.isEmpty()) {
            return refuse(name, explainNoFit(request.bytes()));
        }

        Extent extent = found.get();
        int foundOrder = Sizes.order(extent.size());
        int wantedOrder = Sizes.order(blockSize);
        for (int order = foundOrder; order > wantedOrder; order--) {
            emit(new BuddyEvent.Split(
                    extent, name, blockSize, order == foundOrder ? SplitReason.BEST_FIT : SplitReason.STILL_TOO_LARGE));
            extent = view().keptHalf(extent);
        }

        Block block = new Block(handle, name, extent, request.bytes(), request.reserved());
        emit(new PoolEvent.Allocate(block, foundOrder - wantedOrder));
        return handle;
    }

    /** Frees a block, and merges it into the next order for as long as its buddy is free and whole. */
    @Override
    protected void giveBack(Block block, boolean outgrown) {
        emit(new PoolEvent.Free(block, outgrown));
        Extent extent = block.extent();
        while (testBuddy(extent) == Verdict.FREE) {
            extent = extent.parent();
            emit(new BuddyEvent.Merge(extent));
        }
    }

    private Verdict testBuddy(Extent extent) {
        Verdict verdict = Verdict.ROOT;
        if (view().roots().isBlock(extent.parent())) {
            Subtree buddy = view().subtreeAt(extent.buddy());
            verdict = buddy.isFree() ? Verdict.FREE : buddy.block().isPresent() ? Verdict.IN_USE : Verdict.SPLIT;
        }
        emit(new BuddyEvent.BuddyTest(extent, verdict));
        return verdict;
    }

    /** A block shrinks by giving up its upper halves, and never grows in place. */
    @Override
    protected boolean resizeInPlace(Block block, long bytes) {
        long blockSize = view().blockSizeFor(bytes);
        if (blockSize <= block.size()) {
            emit(new PoolEvent.Resize(
                    new Block(block.handle(), block.name(), new Extent(block.offset(), blockSize), bytes, false),
                    block));
        }
        return blockSize <= block.size();
    }

    @Override
    public NoFit explainNoFit(long bytes) {
        BuddyState state = view();
        long blockSize = state.blockSizeFor(bytes);
        NoFit.Reason reason =
                NoFit.Reason.bySize(bytes, blockSize, state.layout().maxBlock(), state.freeBytes());
        return new NoFit(
                reason,
                bytes,
                blockSize,
                state.freeBytes(),
                state.largestFree(),
                reason == NoFit.Reason.SCATTERED && defragmentingMakesRoomFor(blockSize));
    }

    @Override
    public Optional<Defragmenter> defragmenter() {
        return Optional.of(defragmenter);
    }

    private DefragPlan planMoves(NavigableSet<Long> held) {
        return view().mayGain()
                ? BuddyMoves.plan(view(), held)
                : new DefragPlan(List.of(), view().largestFree(), view().largestFree());
    }

    private boolean defragmentingMakesRoomFor(long blockSize) {
        // A plan leaves at most one free block of each size for every block that cannot move, and one more. So with
        // plenty free the answer is known, and a dry run for every failure, which takes quadratic time, is not needed.
        long certain = view().freeBytes() / (held().size() + view().reservedBlocks() + 1);
        return certain >= blockSize || defragmenter.plan().largestAfter() >= blockSize;
    }
}
