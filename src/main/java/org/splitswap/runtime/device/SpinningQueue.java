package org.splitswap.runtime.device;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A queue whose taker stays awake for a while before it sleeps. Waking a thread can take longer than a GPU's kernel, and a
 * frame waits for that three times.
 */
final class SpinningQueue<T> extends LinkedBlockingQueue<T> {
    private final long awakeNanos;

    SpinningQueue(long awakeNanos) {
        this.awakeNanos = awakeNanos;
    }

    @Override
    public T take() throws InterruptedException {
        spin(awakeNanos);
        return super.take();
    }

    @Override
    public @Nullable T poll(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        long start = System.nanoTime();
        T taken = super.poll(nanos - spin(Math.min(nanos, awakeNanos)) - HostTimer.AWAKE_NANOS, TimeUnit.NANOSECONDS);
        if (taken != null) {
            return taken;
        }
        spin(nanos - (System.nanoTime() - start)); // a sleep would overshoot the deadline
        return poll();
    }

    /** Returns how long it took. */
    private long spin(long mostNanos) {
        long start = System.nanoTime();
        while (isEmpty() && System.nanoTime() - start < mostNanos) {
            Thread.onSpinWait();
        }
        return System.nanoTime() - start;
    }
}
