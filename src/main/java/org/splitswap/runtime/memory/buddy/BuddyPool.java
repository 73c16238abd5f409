package org.splitswap.runtime.memory.buddy;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.Move;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.buddy.PoolEvent.SplitReason;
import org.splitswap.runtime.memory.buddy.PoolEvent.Verdict;

/**
 * A buddy allocator.
 *
 * <p>A <em>block</em> of <em>order</em> n has 2ⁿ bytes. <em>Splitting</em> it gives two <em>buddies</em> of order n − 1,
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
 * one split or merge for each order. The pool only decides: every change is a {@link PoolEvent}, which is applied to the
 * state and passed to the listener. One thread at a time may use a pool.
 */
public final class BuddyPool {
    private final Consumer<PoolEvent> listener;
    private final Map<Handle, Block> live = new HashMap<>();
    private final Map<Handle, Integer> holds = new HashMap<>();
    private final Defragmenter defragmenter = new Defragmenter(this);
    private PoolState state;
    private long handles;

    public BuddyPool(PoolLayout layout, Consumer<PoolEvent> listener) {
        this.listener = listener;
        state = PoolState.empty(layout);
    }

    public Allocation allocate(String name, long bytes) {
        return place(new Handle(handles++), name, bytes, false);
    }

    /** The same, for a block that is never moved or resized. */
    public Allocation reserve(String name, long bytes) {
        return place(new Handle(handles++), name, bytes, true);
    }

    /** Takes the free block of the lowest order that fits, lowest address first, and splits it down to the wanted order. */
    private Allocation place(Handle handle, String name, long bytes, boolean reserved) {
        long blockSize = blockSizeFor(bytes);
        emit(new PoolEvent.RoundUp(name, bytes, blockSize));

        Optional<Extent> found = state.bestFit(blockSize);
        if (found.isEmpty()) {
            NoFit noFit = explainNoFit(bytes);
            emit(new PoolEvent.OutOfMemory(name, noFit));
            return noFit;
        }

        Extent extent = found.get();
        int foundOrder = Sizes.order(extent.size());
        int wantedOrder = Sizes.order(blockSize);
        for (int order = foundOrder; order > wantedOrder; order--) {
            emit(new PoolEvent.Split(
                    extent, name, blockSize, order == foundOrder ? SplitReason.BEST_FIT : SplitReason.STILL_TOO_LARGE));
            extent = extent.lower();
        }

        Block block = new Block(handle, name, extent, bytes, reserved);
        live.put(handle, block);
        emit(new PoolEvent.Allocate(block, foundOrder - wantedOrder));
        return handle;
    }

    public void free(Handle handle) {
        Block block = block(handle);
        if (holds.containsKey(handle)) {
            throw new IllegalStateException(block.name() + " is held, and cannot be freed");
        }
        live.remove(handle);
        giveBack(block, false);
    }

    /** Frees a block, and merges it into the next order for as long as its buddy is free and whole. */
    private void giveBack(Block block, boolean outgrown) {
        emit(new PoolEvent.Free(block, outgrown));
        Extent extent = block.extent();
        while (testBuddy(extent) == Verdict.FREE) {
            extent = extent.parent();
            emit(new PoolEvent.Merge(extent));
        }
    }

    private Verdict testBuddy(Extent extent) {
        Verdict verdict = Verdict.ROOT;
        if (state.layout().isBlock(extent.parent())) {
            Subtree buddy = state.subtreeAt(extent.buddy());
            verdict = buddy.isFree() ? Verdict.FREE : buddy.block().isPresent() ? Verdict.IN_USE : Verdict.SPLIT;
        }
        emit(new PoolEvent.BuddyTest(extent, verdict));
        return verdict;
    }

    /** Shrinks a block in place, or else allocates, copies and frees. The handle stays the same; failure keeps the old block. */
    public Allocation resize(Handle handle, long bytes, Copier copier) {
        Block old = block(handle);
        if (old.reserved() || holds.containsKey(handle)) {
            throw new IllegalStateException(old.name() + " is held or reserved, and cannot be resized");
        }
        long blockSize = blockSizeFor(bytes);
        if (blockSize <= old.size()) {
            live.put(handle, new Block(handle, old.name(), new Extent(old.offset(), blockSize), bytes, false));
            emit(new PoolEvent.Resize(block(handle), old));
            return handle;
        }
        Allocation grown = place(handle, old.name(), bytes, false);
        if (grown instanceof Handle) {
            Block larger = block(handle);
            Block unwanted = larger; // if the copy fails, it is the new block that goes back
            try {
                copier.copy(new Copier.Copy(old.name(), old.offset(), larger.offset(), old.requested(), false));
                unwanted = old;
            } finally {
                live.put(handle, unwanted.equals(old) ? larger : old);
                giveBack(unwanted, true);
            }
        }
        return grown;
    }

    /** Why a request that does not fit does not. */
    public NoFit explainNoFit(long bytes) {
        long blockSize = blockSizeFor(bytes);
        NoFit.Reason reason;
        if (blockSize > state.layout().maxBlock()) {
            reason = NoFit.Reason.ABOVE_MAX_BLOCK;
        } else if (state.freeBytes() < bytes) {
            reason = NoFit.Reason.TOO_LITTLE_FREE;
        } else if (state.freeBytes() < blockSize) {
            reason = NoFit.Reason.ROUNDING;
        } else {
            reason = NoFit.Reason.SCATTERED;
        }
        return new NoFit(
                reason,
                bytes,
                blockSize,
                state.freeBytes(),
                state.largestFree(),
                reason == NoFit.Reason.SCATTERED && defragmenter.makesRoomFor(blockSize));
    }

    /** Keeps a block where it is, until a {@link #release} for each hold. */
    public void hold(Handle handle) {
        holds.merge(block(handle).handle(), 1, Integer::sum);
    }

    public void release(Handle handle) {
        if (!holds.containsKey(handle)) {
            throw new IllegalStateException(block(handle).name() + " is not held");
        }
        holds.compute(handle, (held, count) -> count > 1 ? count - 1 : null);
    }

    /** Where an allocation lies now. */
    public Block block(Handle handle) {
        Block block = live.get(handle);
        if (block == null) {
            throw new IllegalArgumentException(handle + " is not allocated in this pool");
        }
        return block;
    }

    public PoolState state() {
        return state;
    }

    public Defragmenter defragmenter() {
        return defragmenter;
    }

    Set<Handle> held() {
        return holds.keySet();
    }

    void relocate(Move move) {
        live.put(move.block().handle(), move.block().at(move.to()));
        DefragPlan.carryOut(move, state, this::emit);
    }

    void emit(PoolEvent event) {
        state = state.apply(event);
        listener.accept(event);
    }

    private long blockSizeFor(long bytes) {
        if (bytes < 1 || bytes > Limits.POOL_BYTES) {
            throw new IllegalArgumentException("cannot ask for " + bytes + " bytes");
        }
        return state.layout().blockSizeFor(bytes);
    }
}
