package org.splitswap.run.bench;

import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyPool;

/** The time of one 1M buffer from the driver, and of one from the pool. Each batch holds all its buffers, and then releases them. */
record AllocationBench(long driverNanos, long touchNanos, long poolNanos, long subBufferNanos) {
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
        return new AllocationBench(nanos[0] / BATCH, nanos[1] / BATCH, nanos[2] / BATCH, nanos[3] / BATCH);
    }
}
