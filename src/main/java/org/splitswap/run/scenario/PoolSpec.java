package org.splitswap.run.scenario;

import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.buddy.PoolLayout;

/**
 * A pool as a scenario describes it. What is left out depends on the work and on the device.
 *
 * @param autoDefrag the fragmentation, from 0 to 1, past which it defragments itself
 */
public record PoolSpec(OptionalLong size, OptionalLong minBlock, OptionalLong maxBlock, OptionalDouble autoDefrag) {
    public static final PoolSpec DEFAULT =
            new PoolSpec(OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty(), OptionalDouble.empty());

    /** A page, which is above every device's alignment. */
    private static final long USUAL_MIN_BLOCK = 4 * Sizes.K;

    /** A pool up to this size is a textbook's, where blocks go down to one byte. */
    private static final long TEXTBOOK_POOL = Sizes.M;

    public PoolSpec withSize(OptionalLong newSize) {
        return newSize.isEmpty() ? this : new PoolSpec(newSize, minBlock, maxBlock, autoDefrag);
    }

    /** This pool with every size fixed. */
    public PoolSpec fixedTo(PoolLayout layout) {
        return new PoolSpec(
                OptionalLong.of(layout.size()),
                OptionalLong.of(layout.minBlock()),
                layout.maxBlock() < Long.highestOneBit(layout.size())
                        ? OptionalLong.of(layout.maxBlock())
                        : OptionalLong.empty(),
                autoDefrag);
    }

    /** The layout of a pool whose size is given, on a device with no limits. */
    public PoolLayout layout() {
        return layout(LongStream.empty(), Limits.POOL_BYTES);
    }

    /**
     * The layout with every default filled in.
     *
     * @param requests what a pool of no given size must hold at once
     */
    public PoolLayout layout(LongStream requests, long maxBufferBytes) {
        long usualMin = size.orElse(Long.MAX_VALUE) <= TEXTBOOK_POOL ? 1 : USUAL_MIN_BLOCK;
        long min = minBlock.orElse(Math.min(usualMin, maxBlock.orElse(usualMin)));
        long max = maxBlock.orElse(Math.max(min, Long.highestOneBit(maxBufferBytes)));
        return new PoolLayout(size.orElseGet(() -> enoughFor(requests, min, max)), min, max);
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
