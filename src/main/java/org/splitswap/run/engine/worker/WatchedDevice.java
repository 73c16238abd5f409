package org.splitswap.run.engine.worker;

import java.util.List;
import java.util.Queue;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.device.Staging;

/** A device that another thread can ask how long it has worked without ending a job. */
final class WatchedDevice implements Device {
    private final Device device;
    private volatile int pending;
    private volatile long sinceNanos;

    WatchedDevice(Device device) {
        this.device = device;
    }

    boolean isSilentFor(long nanos) {
        return pending > 0 && System.nanoTime() - sinceNanos > nanos;
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // only the coordinator writes
    public Submission submit(Queue queue, Job job, List<Submission> waitFor) {
        if (pending == 0) {
            sinceNanos = System.nanoTime();
        }
        pending++;
        return device.submit(queue, job, waitFor);
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate")
    public List<Completion> awaitCompletions(long patienceNanos) {
        List<Completion> ended = device.awaitCompletions(patienceNanos);
        if (!ended.isEmpty()) {
            sinceNanos = System.nanoTime();
            pending -= ended.size();
        }
        return ended;
    }

    @Override
    public DeviceInfo info() {
        return device.info();
    }

    @Override
    public long nowNanos() {
        return device.nowNanos();
    }

    @Override
    public Queue newQueue() {
        return device.newQueue();
    }

    @Override
    public Queue newWorker() {
        return device.newWorker();
    }

    @Override
    public Buffer allocate(long bytes) {
        return device.allocate(bytes);
    }

    @Override
    public Staging pin(int bytes) {
        return device.pin(bytes);
    }

    @Override
    public Build build(Kernel kernel) {
        return device.build(kernel);
    }

    @Override
    public List<String> notes() {
        return device.notes();
    }

    @Override
    public void close() {
        device.close();
    }
}
