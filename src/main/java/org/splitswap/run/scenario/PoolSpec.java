package org.splitswap.run.scenario;

import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.pools.Allocators;

/**
 * A pool as a scenario describes it. What is left out depends on the work and on the device.
 *
 * @param autoDefrag the fragmentation, from 0 to 1, past which it defragments itself
 */
public record PoolSpec(
        OptionalLong size,
        OptionalLong minBlock,
        OptionalLong maxBlock,
        OptionalDouble autoDefrag,
        AllocatorKind allocator,
        Conventions conventions) {
    public static final PoolSpec DEFAULT =
            new PoolSpec(OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty(), OptionalDouble.empty());

    /** A page, which is above every device's alignment. */
    private static final long USUAL_MIN_BLOCK = 4 * Sizes.K;

    /** A pool up to this size is a textbook's, where blocks go down to one byte. */
    private static final long TEXTBOOK_POOL = Sizes.M;

    /** A buddy pool with the usual conventions. */
    public PoolSpec(OptionalLong size, OptionalLong minBlock, OptionalLong maxBlock, OptionalDouble autoDefrag) {
        this(size, minBlock, maxBlock, autoDefrag, AllocatorKind.BUDDY, Conventions.USUAL);
    }

    public PoolSpec withSize(OptionalLong newSize) {
        return newSize.isEmpty() ? this : new PoolSpec(newSize, minBlock, maxBlock, autoDefrag, allocator, conventions);
    }

    /** The same keys for another allocator, which leaves aside those that are not its own. */
    public PoolSpec withAllocator(AllocatorKind other) {
        return new PoolSpec(size, minBlock, maxBlock, autoDefrag, other, conventions);
    }

    /** This pool with every size fixed. */
    public PoolSpec fixedTo(PoolLayout layout) {
        return new PoolSpec(
                OptionalLong.of(layout.size()),
                OptionalLong.of(layout.minBlock()),
                layout.maxBlock() < Long.highestOneBit(layout.size())
                        ? OptionalLong.of(layout.maxBlock())
                        : OptionalLong.empty(),
                autoDefrag,
                allocator,
                conventions);
    }

    /** The layout of a pool whose size is given, on a device with no limits. */
    public PoolLayout layout() {
        return layout(LongStream.empty(), Limits.POOL_BYTES, 1);
    }

    /**
     * The layout with every default filled in.
     *
     * @param requests what a pool of no given size must hold at once
     */
    public PoolLayout layout(LongStream requests, long maxBufferBytes, long deviceAlignment) {
        long usualMin = conventions
                .page()
                .orElse(
                        allocator == AllocatorKind.BUDDY && size.orElse(Long.MAX_VALUE) <= TEXTBOOK_POOL
                                ? 1
                                : USUAL_MIN_BLOCK);
        long min = minBlock.orElse(Math.min(usualMin, maxBlock.orElse(usualMin)));
        long max = maxBlock.orElse(Math.max(min, Long.highestOneBit(maxBufferBytes)));
        long ownMin = allocator == AllocatorKind.BUDDY || allocator == AllocatorKind.SLAB ? min : 1;
        LongFunction<PoolLayout> ofSize =
                bytes -> new PoolLayout(allocator, bytes, ownMin, max, conventions, deviceAlignment);
        if (size.isPresent()) {
            return ofSize.apply(size.getAsLong());
        }
        // Every allocator starts from the size that buddy needs, so that they are compared on equal terms.
        long[] wanted = requests.toArray();
        PoolLayout layout = ofSize.apply(enoughFor(LongStream.of(wanted), min, max));
        boolean plainBuddy = allocator == AllocatorKind.BUDDY && conventions.equals(Conventions.USUAL);
        while (!plainBuddy && layout.size() <= Limits.POOL_BYTES / 2 && !holds(layout, wanted)) {
            layout = ofSize.apply(2 * layout.size());
        }
        return layout;
    }

    /** True also where a request is too large for any pool with such segments, since then no size helps. */
    private static boolean holds(PoolLayout layout, long[] requests) {
        Allocator<?> pool = Allocators.create(layout, event -> {});
        for (long bytes : requests) {
            if (pool.allocate("", bytes) instanceof NoFit) {
                return layout.size() >= 2 * layout.maxBlock() && pool.view().blockSizeFor(bytes) > layout.maxBlock();
            }
        }
        return true;
    }

    /** While nothing is freed no two free blocks have the same size, so blocks fit whenever their sum does. */
    private static long enoughFor(LongStream requests, long min, long max) {
        long sum = Math.max(
                min,
                requests.map(bytes -> Math.max(min, Sizes.ceilPowerOfTwo(bytes)))
                        .sum());
        return sum <= max ? Sizes.ceilPowerOfTwo(sum) : (sum + max - 1) / max * max;
    }

    /** A script that only checks. Whether a name is in use depends on what fitted, so checking needs a pool. */
    public Script dryRun() {
        return Script.dryRun(layout(), autoDefrag);
    }
}
