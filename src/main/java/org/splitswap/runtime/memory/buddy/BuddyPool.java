package org.splitswap.runtime.memory.buddy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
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
    private final Map<Handle, Integer> holds = new HashMap<>();
    private PoolState state;
    private @Nullable DefragPlan plan;
    private long handles;
    private long unmadeMoves;

    public BuddyPool(PoolLayout layout, Consumer<PoolEvent> listener) {
        this.listener = listener;
        state = PoolState.empty(layout);
    }

    /** Takes the smallest free block that fits, lowest address first, and halves it until it just fits. */
    public Allocation allocate(String name, long bytes) {
        return place(new Handle(handles++), name, bytes, false);
    }

    /** The same, for a block that is never moved or resized. */
    public Allocation reserve(String name, long bytes) {
        return place(new Handle(handles++), name, bytes, true);
    }

    /** Shrinks a block in place, or else allocates, copies and frees. The handle stays the same; failure keeps the old block. */
    public Allocation resize(Handle handle, long bytes, Copier copier) {
        Block old = block(handle);
        if (isHeld(old)) {
            throw new IllegalStateException(old.name() + " is held or reserved, and cannot be resized");
        }
        long wanted = blockSizeFor(bytes);
        if (wanted <= old.size()) {
            live.put(handle, new Block(handle, old.name(), new Extent(old.offset(), wanted), bytes, false));
            emit(new PoolEvent.Resize(block(handle), old));
            return handle;
        }
        Allocation grown = place(handle, old.name(), bytes, false);
        if (grown instanceof Handle) {
            Block larger = block(handle);
            Block unwanted = larger; // until the bytes are safely across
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

    /** Gives a block back, and merges it for as long as its buddy is free and whole. */
    public void free(Handle handle) {
        Block block = block(handle);
        if (holds.containsKey(handle)) {
            throw new IllegalStateException(block.name() + " is held, and cannot be freed");
        }
        live.remove(handle);
        giveBack(block, false);
    }

    /** Keeps a block where it is, until a {@link #release} for each hold. */
    public void hold(Handle handle) {
        holds.merge(block(handle).handle(), 1, Integer::sum);
        plan = null;
    }

    public void release(Handle handle) {
        if (!holds.containsKey(handle)) {
            throw new IllegalStateException(block(handle).name() + " is not held");
        }
        holds.compute(handle, (held, count) -> count > 1 ? count - 1 : null);
        plan = null;
    }

    /** A dry run of defragmenting. Nothing changes. */
    public DefragPlan planDefrag() {
        if (plan == null) {
            plan = state.mayGain()
                    ? DefragPlan.of(
                            state,
                            holds.keySet().stream()
                                    .map(held -> block(held).offset())
                                    .collect(Collectors.toCollection(TreeSet::new)))
                    : new DefragPlan(List.of(), state.largestFree(), state.largestFree());
            unmadeMoves += plan.moves().size();
        }
        return plan;
    }

    /** Refuses to go on once the dry runs so far have planned more than so many moves that were not made. */
    public void requireUnmadeMovesWithin(int most) {
        if (unmadeMoves > most) {
            throw new BadInputException(
                    "defragmenting is planned again and again, past the limit of %s that are never made; reserve fewer blocks, or use a larger pool"
                            .formatted(Counts.of(most, "move")));
        }
    }

    /** Makes a plan and logs it. If it gains, the caller copies and commits its moves, and allocates nothing meanwhile. */
    public DefragPlan announceDefrag(PoolEvent.Trigger trigger) {
        DefragPlan made = planDefrag();
        emit(new PoolEvent.Defrag(
                trigger,
                state.fragmentation(),
                made.moves().size(),
                made.bytes(),
                made.largestBefore(),
                made.largestAfter()));
        return made;
    }

    /** Puts a block at its new place, now that its bytes are there. */
    public void commit(Move move) {
        live.put(move.block().handle(), move.block().at(move.to()));
        unmadeMoves--;
        DefragPlan.carryOut(move, state, this::emit);
    }

    /** Why a request that does not fit does not. */
    public NoFit explainNoFit(long bytes) {
        // A plan leaves no more free blocks of one size than there are held blocks, and one. So with plenty free
        // the outcome of a dry run is known, and making one for every failure would take quadratic time.
        long sure = state.freeBytes() / (holds.size() + state.reservedBlocks() + 1);
        long wanted = blockSizeFor(bytes);
        NoFit.Reason reason = reasonFor(bytes, wanted);
        return new NoFit(
                reason,
                bytes,
                wanted,
                state.freeBytes(),
                state.largestFree(),
                reason == NoFit.Reason.SCATTERED
                        && (sure >= wanted || planDefrag().largestAfter() >= wanted));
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

    private Allocation place(Handle handle, String name, long bytes, boolean reserved) {
        long wanted = blockSizeFor(bytes);
        emit(new PoolEvent.RoundUp(name, bytes, wanted));
        Optional<Extent> found = state.bestFit(wanted);
        if (found.isEmpty()) {
            NoFit noFit = explainNoFit(bytes);
            emit(new PoolEvent.OutOfMemory(name, noFit));
            return noFit;
        }
        Extent extent = found.get();
        int splits = 0;
        while (extent.size() > wanted) {
            emit(new PoolEvent.Split(
                    extent, name, wanted, splits++ == 0 ? SplitReason.BEST_FIT : SplitReason.STILL_TOO_LARGE));
            extent = extent.lower();
        }
        Block block = new Block(handle, name, extent, bytes, reserved);
        live.put(handle, block);
        emit(new PoolEvent.Allocate(block, splits));
        return handle;
    }

    private void giveBack(Block block, boolean outgrown) {
        emit(new PoolEvent.Free(block, outgrown));
        Extent extent = block.extent();
        while (testBuddy(extent) == Verdict.FREE) {
            extent = extent.parent();
            emit(new PoolEvent.Merge(extent));
        }
    }

    private long blockSizeFor(long bytes) {
        if (bytes < 1 || bytes > Limits.POOL_BYTES) {
            throw new IllegalArgumentException("cannot ask for " + bytes + " bytes");
        }
        return state.layout().blockSizeFor(bytes);
    }

    private boolean isHeld(Block block) {
        return block.reserved() || holds.containsKey(block.handle());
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
        PoolState before = state;
        state = state.apply(event);
        plan = state.equals(before) ? plan : null;
        listener.accept(event);
    }

    private NoFit.Reason reasonFor(long bytes, long blockSize) {
        if (blockSize > state.layout().maxBlock()) {
            return NoFit.Reason.ABOVE_MAX_BLOCK;
        }
        if (state.freeBytes() < bytes) {
            return NoFit.Reason.TOO_LITTLE_FREE;
        }
        return state.freeBytes() < blockSize ? NoFit.Reason.ROUNDING : NoFit.Reason.SCATTERED;
    }
}
