package org.splitswap.runtime.memory.buddy;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.base.PastLimitException;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.Move;

/**
 * Decides whether and how a pool's blocks should move. It keeps its last plan for as long as the pool stays the same,
 * since a scheduler asks for one at every decision.
 */
public final class Defragmenter {
    /** A plan, and the pool that it holds for. */
    private record Planned(PoolState state, Set<Handle> held, DefragPlan plan) {}

    private final BuddyPool pool;
    private @Nullable Planned last;
    private long unmadeMoves;

    Defragmenter(BuddyPool pool) {
        this.pool = pool;
    }

    /** A dry run. Nothing changes. */
    public DefragPlan plan() {
        PoolState state = pool.state();
        if (last == null || !last.state().equals(state) || !last.held().equals(pool.held())) {
            DefragPlan plan = state.mayGain()
                    ? DefragPlan.of(
                            state,
                            pool.held().stream()
                                    .map(held -> pool.block(held).offset())
                                    .collect(Collectors.toCollection(TreeSet::new)))
                    : new DefragPlan(List.of(), state.largestFree(), state.largestFree());
            last = new Planned(state, Set.copyOf(pool.held()), plan);
            unmadeMoves += plan.moves().size();
        }
        return last.plan();
    }

    /** Makes a plan and logs it. If it gains, the caller copies and commits its moves, and allocates nothing meanwhile. */
    public DefragPlan announce(PoolEvent.Trigger trigger) {
        DefragPlan plan = plan();
        pool.emit(new PoolEvent.Defrag(
                trigger,
                pool.state().fragmentation(),
                plan.moves().size(),
                plan.bytes(),
                plan.largestBefore(),
                plan.largestAfter()));
        return plan;
    }

    /** Puts a block at its new place, now that its bytes are there. */
    public void commit(Move move) {
        unmadeMoves--;
        pool.relocate(move);
    }

    /** Refuses to go on once the dry runs so far have planned more than so many moves that were not made. */
    public void requireUnmadeMovesWithin(int most) {
        if (unmadeMoves > most) {
            throw new PastLimitException(
                    "defragmenting is planned again and again, past the limit of %s that are never made; reserve fewer blocks, or use a larger pool"
                            .formatted(Counts.of(most, "move")));
        }
    }

    /** Whether defragmenting would leave a free block of this size. */
    boolean makesRoomFor(long blockSize) {
        // A plan leaves at most one free block of each size for every block that cannot move, and one more. So with
        // plenty free the answer is known, and a dry run for every failure, which takes quadratic time, is not needed.
        long certain =
                pool.state().freeBytes() / (pool.held().size() + pool.state().reservedBlocks() + 1);
        return certain >= blockSize || plan().largestAfter() >= blockSize;
    }
}
