package org.splitswap.run.bench;

import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.exec.KeptSlices;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.Stretch;
import org.splitswap.runtime.memory.buddy.BuddyPool;

/**
 * The time of one 1M buffer from the driver, and of one from the pool. Each batch holds all its buffers, and then releases them.
 *
 * @param poolNanos with a new sub-buffer for each block
 * @param warmPoolNanos with the sub-buffer that was kept from the batch before, as in a run
 */
record AllocationBench(long driverNanos, long touchNanos, long poolNanos, long subBufferNanos, long warmPoolNanos) {
    private static final int BATCH = 64;

    /** Java's compiler needs some ten thousand blocks to settle. */
    private static final int POOL_WARM_UPS = 2000;

    static AllocationBench measure(Device device) {
        PoolLayout layout = PoolLayout.of(BATCH * Sizes.M, 4 * Sizes.K);
        BuddyPool pool = new BuddyPool(layout, event -> {});
        Buffer root = device.allocate(layout.size());
        Buffer kept = device.allocate(Sizes.M);
        Buffer[] buffers = new Buffer[BATCH];
        Handle[] handles = new Handle[BATCH];
        LongSupplier fromDriver = Timings.onHost(() -> {
            Arrays.setAll(buffers, i -> device.allocate(Sizes.M));
            Stream.of(buffers).forEach(Buffer::release);
        });
        LongSupplier touchAlone = Timings.onHost(() -> IntStream.range(0, BATCH).forEach(i -> kept.touch()));
        LongSupplier fromPool = Timings.onHost(() -> {
            for (int i = 0; i < BATCH; i++) {
                handles[i] = (Handle) pool.allocate("block", Sizes.M);
                buffers[i] = root.slice(pool.block(handles[i]).offset(), Sizes.M);
            }
            for (int i = 0; i < BATCH; i++) {
                buffers[i].release();
                pool.free(handles[i]);
            }
        });
        LongSupplier subBufferAlone = Timings.onHost(() -> {
            Arrays.setAll(buffers, i -> root.slice(i * Sizes.M, Sizes.M));
            Stream.of(buffers).forEach(Buffer::release);
        });
        Timings.medians(POOL_WARM_UPS, 1, fromPool, subBufferAlone);
        long[] nanos = Timings.medians(3, 41, fromDriver, touchAlone, fromPool, subBufferAlone);
        return new AllocationBench(
                nanos[0] / BATCH, nanos[1] / BATCH, nanos[2] / BATCH, nanos[3] / BATCH, warmNanos(pool, root));
    }

    /** It comes last, because sub-buffers that are alive would slow the making of the cold ones. */
    private static long warmNanos(BuddyPool pool, Buffer root) {
        KeptSlices kept = new KeptSlices();
        Block[] blocks = new Block[BATCH];
        Buffer[] buffers = new Buffer[BATCH];
        LongSupplier batch = Timings.onHost(() -> {
            for (int i = 0; i < BATCH; i++) {
                blocks[i] = pool.block((Handle) pool.allocate("block", Sizes.M));
                buffers[i] = kept.take(
                        new Stretch(blocks[i].offset(), Sizes.M), place -> root.slice(place.offset(), place.size()));
            }
            for (int i = 0; i < BATCH; i++) {
                kept.keep(new Stretch(blocks[i].offset(), Sizes.M), buffers[i]);
                pool.free(blocks[i].handle());
            }
        });
        long nanos = Timings.medians(POOL_WARM_UPS, 41, batch)[0] / BATCH;
        kept.releaseIn(new Extent(0, root.bytes()));
        return nanos;
    }
}
