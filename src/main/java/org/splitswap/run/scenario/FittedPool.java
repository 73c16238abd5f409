package org.splitswap.run.scenario;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAccumulator;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.pools.Allocators;

/** Sizes a pool for a trace that names no size: the smallest power of two in which nothing fails under its allocator. */
public final class FittedPool {
    /** Below this, slab would shrink its pages to suit the pool. */
    private static final long LEAST_FOR_SLAB = 4 * Sizes.K;

    private FittedPool() {}

    /** Fills in what a pool leaves open. Buddy's blocks go down to one byte, or to one page. */
    public static PoolSpec of(PoolSpec given, List<Operation> steps) {
        boolean buddy = given.allocator() == AllocatorKind.BUDDY;
        long unit = given.minBlock().orElse(given.conventions().page().orElse(1));
        PoolSpec pool = new PoolSpec(
                given.size(),
                buddy ? OptionalLong.of(unit) : given.minBlock(),
                given.maxBlock(),
                given.autoDefrag(),
                given.allocator(),
                given.conventions());
        if (pool.isSized()) {
            return pool;
        }
        long most = Math.min(Limits.POOL_BYTES, pool.maxBlock().orElse(Limits.POOL_BYTES) * Limits.ROOTS);
        return pool.withSize(OptionalLong.of(
                buddy && pool.conventions().equals(Conventions.USUAL)
                        ? reachedByBuddy(pool, most, steps)
                        : byDoubling(pool, unit, most, steps)));
    }

    /** A pool as it was before it was fitted. */
    static PoolSpec unsized(PoolSpec pool) {
        return new PoolSpec(
                OptionalLong.empty(),
                pool.minBlock(),
                pool.maxBlock(),
                pool.autoDefrag(),
                pool.allocator(),
                pool.conventions());
    }

    /** Buddy turns to its upper half only when nothing fits in the lower, so one replay in the largest pool tells. */
    private static long reachedByBuddy(PoolSpec pool, long most, List<Operation> steps) {
        PoolLayout layout = pool.withSize(OptionalLong.of(most)).layout();
        LongAccumulator reached = new LongAccumulator(Math::max, layout.minBlock());
        Allocator<?> largest = Allocators.create(
                layout,
                event -> reached.accumulate(
                        event instanceof PoolEvent.Allocate taken
                                ? taken.extent().end()
                                : 0));
        Script script = new Script(new AutoDefragPool(largest, OptionalDouble.empty(), Copier.NONE), event -> {});
        for (Operation step : steps) {
            Progress.stopIfCancelled();
            script.perform(step);
        }
        return Sizes.ceilPowerOfTwo(reached.get());
    }

    /** The other allocators place blocks by how much room they have, so each size has to be tried. */
    private static long byDoubling(PoolSpec pool, long unit, long most, List<Operation> steps) {
        long least = Math.max(unit, pool.allocator() == AllocatorKind.SLAB ? LEAST_FOR_SLAB : 1);
        long size = Sizes.ceilPowerOfTwo(Math.min(most, Math.max(least, peakRequested(steps))));
        while (size < most && !servesAll(pool.withSize(OptionalLong.of(size)), steps)) {
            size *= 2;
        }
        return size;
    }

    /** A request that is larger than max-block fails in a pool of any size, and so does not count. */
    private static boolean servesAll(PoolSpec pool, List<Operation> steps) {
        PoolLayout layout = pool.layout();
        PoolView empty = Allocators.start(layout);
        Script script = Script.dryRun(layout, OptionalDouble.empty());
        for (Operation step : steps) {
            Progress.stopIfCancelled();
            if (!script.perform(step)
                    && empty.blockSizeFor(step.requested().orElseThrow())
                            <= pool.maxBlock().orElse(Long.MAX_VALUE)) {
                return false;
            }
        }
        return true;
    }

    private static long peakRequested(List<Operation> steps) {
        Map<String, Long> held = new HashMap<>();
        long total = 0;
        long peak = 0;
        for (Operation step : steps) {
            if (step instanceof Operation.Request request) {
                total += request.bytes() - Objects.requireNonNullElse(held.put(request.name(), request.bytes()), 0L);
            } else if (step instanceof Operation.Free free) {
                total -= Objects.requireNonNullElse(held.remove(free.name()), 0L);
            }
            peak = Math.max(peak, total);
        }
        return peak;
    }
}
