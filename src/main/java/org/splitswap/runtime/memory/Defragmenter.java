package org.splitswap.runtime.memory;

import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.base.PastLimitException;

/**
 * Decides whether and how a pool's blocks should move. It keeps its last plan for as long as the pool stays the same,
 * since a scheduler asks for one at every decision.
 */
public final class Defragmenter {
    /** A plan, and the pool that it holds for. */
    private record Planned(PoolView view, Set<Handle> held, DefragPlan plan) {}

    private final Allocator<?> pool;
    private final Function<NavigableSet<Long>, DefragPlan> planner;
    private final Consumer<Move> mover;
    private @Nullable Planned last;
    private long unmadeMoves;

    /**
     * For an allocator's own way of gathering its free memory.
     *
     * @param planner makes a plan, given the offsets of the blocks that are held
     * @param mover emits the events of one move, {@link PoolEvent.Moved} among them
     */
    public Defragmenter(Allocator<?> pool, Function<NavigableSet<Long>, DefragPlan> planner, Consumer<Move> mover) {
        this.pool = pool;
        this.planner = planner;
        this.mover = mover;
    }

    /** A dry run. Nothing changes. */
    public DefragPlan plan() {
        PoolView view = pool.view();
        if (last == null || !last.view().equals(view) || !last.held().equals(pool.held())) {
            DefragPlan plan = planner.apply(pool.held().stream()
                    .map(held -> pool.block(held).offset())
                    .collect(Collectors.toCollection(TreeSet::new)));
            last = new Planned(view, Set.copyOf(pool.held()), plan);
            unmadeMoves += plan.moves().size();
        }
        return last.plan();
    }

    /** Makes a plan and logs it. If it gains, the caller copies and commits its moves, and allocates nothing meanwhile. */
    public DefragPlan announce(PoolEvent.Trigger trigger) {
        DefragPlan plan = plan();
        pool.emit(new PoolEvent.Defrag(
                trigger,
                pool.view().fragmentation(),
                plan.moves().size(),
                plan.bytes(),
                plan.largestBefore(),
                plan.largestAfter()));
        return plan;
    }

    /** Puts a block at its new place, now that its bytes are there. */
    public void commit(Move move) {
        unmadeMoves--;
        mover.accept(move);
    }

    /** Refuses to go on once the dry runs so far have planned more than so many moves that were not made. */
    public void requireUnmadeMovesWithin(int most) {
        if (unmadeMoves > most) {
            throw new PastLimitException(
                    "defragmenting is planned again and again, past the limit of %s that are never made; reserve fewer blocks, or use a larger pool"
                            .formatted(Counts.of(most, "move")));
        }
    }
}
