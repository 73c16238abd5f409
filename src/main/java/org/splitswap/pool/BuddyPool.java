package org.splitswap.pool;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.base.Limits;
import org.splitswap.pool.PoolEvent.Verdict;

/**
 * A buddy allocator.
 *
 * <p>A <em>block</em> is a power of two in size. <em>Splitting</em> it gives two <em>buddies</em>, whose offsets differ
 * in exactly one bit: their size. Two free buddies <em>merge</em> back into the block that they came from.
 *
 * <pre>
 *   |              512K             |     B and C are neighbours, but
 *   |      256K     |      256K     |     never merge: B's buddy is A,
 *   |   A   |   B   |   C   | free  |     at 128K XOR 128K = 0.
 *   0     128K    256K    384K
 * </pre>
 *
 * <p>Between calls, the blocks tile the pool and no two buddies are both free. Allocating and freeing each take
 * O(log n) splits or merges. The pool only decides: every change is a {@link PoolEvent}, which is applied to the state
 * and passed to the listener. One thread at a time may use a pool.
 */
public final class BuddyPool {
    private final Consumer<PoolEvent> listener;
    private final Map<Handle, Block> live = new HashMap<>();
    private PoolState state;
    private long handles;

    public BuddyPool(PoolLayout layout, Consumer<PoolEvent> listener) {
        this.listener = listener;
        state = PoolState.empty(layout);
    }

    /** Takes the smallest free block that fits, lowest address first, and halves it until it just fits. */
    public Allocation allocate(String name, long bytes) {
        if (bytes < 1 || bytes > Limits.POOL_BYTES) {
            throw new IllegalArgumentException("cannot ask for " + bytes + " bytes");
        }
        long wanted = state.layout().blockSizeFor(bytes);
        emit(new PoolEvent.RoundUp(name, bytes, wanted));
        Optional<Extent> found = state.bestFit(wanted);
        if (found.isEmpty()) {
            NoFit noFit = NoFit.of(bytes, state);
            emit(new PoolEvent.OutOfMemory(name, noFit));
            return noFit;
        }
        Extent extent = found.get();
        int splits = 0;
        while (extent.size() > wanted) {
            emit(new PoolEvent.Split(extent, name, wanted, splits++ == 0));
            extent = extent.lower();
        }
        Block block = new Block(new Handle(handles++), name, extent, bytes);
        live.put(block.handle(), block);
        emit(new PoolEvent.Allocate(block, splits));
        return block.handle();
    }

    /** Gives a block back, and merges it for as long as its buddy is free and whole. */
    public void free(Handle handle) {
        Block block = block(handle);
        live.remove(handle);
        emit(new PoolEvent.Free(block));
        Extent extent = block.extent();
        while (testBuddy(extent) == Verdict.FREE) {
            extent = extent.parent();
            emit(new PoolEvent.Merge(extent));
        }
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

    private Verdict testBuddy(Extent extent) {
        Verdict verdict = Verdict.ROOT;
        if (state.layout().isBlock(extent.parent())) {
            Subtree buddy = state.subtreeAt(extent.buddy());
            verdict = buddy.isFree() ? Verdict.FREE : buddy.block().isPresent() ? Verdict.IN_USE : Verdict.SPLIT;
        }
        emit(new PoolEvent.BuddyTest(extent, verdict));
        return verdict;
    }

    private void emit(PoolEvent event) {
        state = state.apply(event);
        listener.accept(event);
    }
}
