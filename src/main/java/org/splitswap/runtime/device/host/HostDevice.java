package org.splitswap.runtime.device.host;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Queue;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.CompletionQueue;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.device.SparseMemory;
import org.splitswap.runtime.device.Staging;

/** Real threads and real memory, and no streams. Its times are measured. */
public final class HostDevice implements Device {
    /** The largest power of two that one Java buffer holds. */
    public static final long MAX_BUFFER_BYTES = Sizes.G;

    /** A range of memory that takes heap only for the parts that have been looked at. */
    private record HeapBuffer(SparseMemory memory, long offset, long bytes) implements Buffer {
        @Override
        public Buffer slice(long sliceOffset, long sliceBytes) {
            return new HeapBuffer(memory, offset + sliceOffset, sliceBytes);
        }

        @Override
        public void release() {
            // The garbage collector takes it.
        }
    }

    private final CompletionQueue completions = new CompletionQueue(0);

    /** The bytes of one of this device's buffers, which one worker may then use until its job ends. */
    public static ByteBuffer memoryOf(Buffer buffer) {
        HeapBuffer range = (HeapBuffer) buffer;
        return range.memory()
                .view(range.offset(), Math.toIntExact(range.bytes()))
                .order(ByteOrder.BIG_ENDIAN);
    }

    @Override
    public DeviceInfo info() {
        return new DeviceInfo(
                "this JVM", DeviceInfo.Kind.CPU, Runtime.getRuntime().maxMemory(), MAX_BUFFER_BYTES, 1);
    }

    @Override
    public long nowNanos() {
        return System.nanoTime();
    }

    @Override
    public Queue newQueue() {
        throw new DeviceException("The host has no streams");
    }

    @Override
    public Queue newWorker() {
        return completions.newWorker();
    }

    @Override
    public Buffer allocate(long bytes) {
        return new HeapBuffer(new SparseMemory(), 0, bytes);
    }

    @Override
    public Staging pin(int bytes) {
        return Staging.pageable(bytes);
    }

    @Override
    public Build build(Kernel kernel) {
        throw new DeviceException("The host runs no kernels");
    }

    @Override
    public Submission submit(Queue queue, Job job, List<Submission> waitFor) {
        return completions.runOnHost((CompletionQueue.QueueThread) queue, job);
    }

    @Override
    public List<Completion> awaitCompletions(long patienceNanos) {
        return completions.collect(patienceNanos);
    }

    @Override
    public void close() {
        completions.close();
    }
}
