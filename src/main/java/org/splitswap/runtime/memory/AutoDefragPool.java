package org.splitswap.runtime.memory;

import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.splitswap.base.Limits;
import org.splitswap.runtime.memory.PoolEvent.Trigger;

/** A pool whose blocks can move: it resizes and defragments, by hand or by threshold, and waits for each copy. */
public final class AutoDefragPool {
    private final Allocator<?> pool;
    private final OptionalDouble threshold;
    private final Copier copier;

    /** With a threshold, it defragments after any free that leaves more fragmentation than that. */
    public AutoDefragPool(Allocator<?> pool, OptionalDouble threshold, Copier copier) {
        this.pool = pool;
        this.threshold = pool.defragmenter().isPresent() ? threshold : OptionalDouble.empty();
        this.copier = copier;
    }

    public Allocator<?> pool() {
        return pool;
    }

    public Allocation allocate(String name, long bytes) {
        return allocate(new BlockRequest(name, bytes));
    }

    public Allocation allocate(BlockRequest request) {
        return retrying(() -> pool.allocate(request));
    }

    public Allocation resize(Handle handle, long bytes) {
        Extent before = pool.block(handle).extent();
        Allocation resized = retrying(() -> pool.resize(handle, bytes, copier));
        if (resized instanceof Handle && !pool.block(handle).extent().equals(before)) {
            afterFree();
        }
        return resized;
    }

    public void free(Handle handle) {
        pool.free(handle);
        afterFree();
    }

    /** Returns the plan, which was carried out only if it gains. The allocator must be one that can move its blocks. */
    public DefragPlan defragment(Trigger trigger) {
        Defragmenter defragmenter = pool.defragmenter().orElseThrow();
        DefragPlan plan = defragmenter.announce(trigger);
        if (plan.gains()) {
            for (Move move : plan.moves()) {
                copier.copy(Copier.Copy.of(move));
                defragmenter.commit(move);
            }
        }
        return plan;
    }

    /** Refuses to go on where defragmenting is planned again and again to no avail. */
    public void requireUnmadeMovesWithinLimit() {
        pool.defragmenter().ifPresent(defragmenter -> defragmenter.requireUnmadeMovesWithin(Limits.UNMADE_MOVES));
    }

    public boolean defragmentsItself() {
        return threshold.isPresent();
    }

    public boolean isPastThreshold() {
        return defragmentsItself() && pool.view().fragmentation() > threshold.orElseThrow();
    }

    /** Whether this pool would defragment to cure a failure. */
    public boolean wouldCure(NoFit noFit) {
        return defragmentsItself() && noFit.defragmentingHelps();
    }

    private Allocation retrying(Supplier<Allocation> request) {
        Allocation first = request.get();
        if (first instanceof NoFit noFit && wouldCure(noFit)) {
            defragment(Trigger.SCATTERED);
            return request.get();
        }
        return first;
    }

    private void afterFree() {
        if (isPastThreshold()) {
            defragment(Trigger.THRESHOLD);
        }
    }
}
