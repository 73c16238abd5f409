package org.splitswap.runtime.memory.buddy;

import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.Move;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.buddy.PoolEvent.Trigger;

/** A pool whose blocks can move: it resizes and defragments, by hand or by threshold, and waits for each copy. */
public final class AutoDefragPool {
    private final BuddyPool pool;
    private final OptionalDouble threshold;
    private final Copier copier;

    /** With a threshold, it defragments after any free that leaves more fragmentation than that. */
    public AutoDefragPool(BuddyPool pool, OptionalDouble threshold, Copier copier) {
        this.pool = pool;
        this.threshold = threshold;
        this.copier = copier;
    }

    public BuddyPool pool() {
        return pool;
    }

    public Allocation allocate(String name, long bytes) {
        return retrying(() -> pool.allocate(name, bytes));
    }

    public Allocation reserve(String name, long bytes) {
        return retrying(() -> pool.reserve(name, bytes));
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

    /** Returns the plan, which was carried out only if it gains. */
    public DefragPlan defragment(Trigger trigger) {
        DefragPlan plan = pool.defragmenter().announce(trigger);
        if (plan.gains()) {
            for (Move move : plan.moves()) {
                copier.copy(Copier.Copy.of(move));
                pool.defragmenter().commit(move);
            }
        }
        return plan;
    }

    public boolean defragmentsItself() {
        return threshold.isPresent();
    }

    public boolean isPastThreshold() {
        return pool.state().fragmentation() > threshold.orElse(1);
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
