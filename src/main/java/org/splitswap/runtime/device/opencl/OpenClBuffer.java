package org.splitswap.runtime.device.opencl;

import static org.jocl.CL.CL_BUFFER_CREATE_TYPE_REGION;
import static org.jocl.CL.CL_MEM_READ_WRITE;
import static org.jocl.CL.clCreateBuffer;
import static org.jocl.CL.clCreateSubBuffer;
import static org.jocl.CL.clEnqueueFillBuffer;
import static org.jocl.CL.clFinish;
import static org.jocl.CL.clReleaseMemObject;

import org.jocl.cl_buffer_region;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Buffer;

/** A {@code cl_mem}: a buffer of its own, or a sub-buffer. */
final class OpenClBuffer implements Buffer {
    private final Context context;
    private final cl_command_queue setUpQueue;
    private final cl_mem memory;
    private final long bytes;

    private OpenClBuffer(Context context, cl_command_queue setUpQueue, cl_mem memory, long bytes) {
        this.setUpQueue = setUpQueue;
        this.context = context;
        this.memory = memory;
        this.bytes = bytes;
        context.own(this, () -> clReleaseMemObject(memory));
    }

    static OpenClBuffer allocate(Context context, cl_command_queue queue, long bytes) {
        return context.call("allocate " + Sizes.format(bytes), () -> {
            OpenClBuffer buffer = new OpenClBuffer(
                    context, queue, clCreateBuffer(context.id(), CL_MEM_READ_WRITE, bytes, null, null), bytes);
            // NVIDIA finds memory only at first use. Touch it, so that a failure comes now.
            buffer.touch();
            return buffer;
        });
    }

    static cl_mem of(Buffer buffer) {
        return ((OpenClBuffer) buffer).memory;
    }

    void enqueueClear(cl_command_queue queue, long length, cl_event @Nullable [] waits, cl_event event) {
        int pattern = length % Integer.BYTES == 0 ? Integer.BYTES : 1;
        clEnqueueFillBuffer(
                queue, memory, Word.of(0), pattern, 0, length, waits == null ? 0 : waits.length, waits, event);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public Buffer slice(long offset, long sliceBytes) {
        cl_mem slice = context.call(
                "make a sub-buffer",
                () -> clCreateSubBuffer(
                        memory,
                        CL_MEM_READ_WRITE,
                        CL_BUFFER_CREATE_TYPE_REGION,
                        new cl_buffer_region(offset, sliceBytes),
                        null));
        return new OpenClBuffer(context, setUpQueue, slice, sliceBytes);
    }

    @Override
    public void touch() {
        Enqueued fill = new Enqueued(); // Apple's driver needs an event for a fill
        try {
            fill.add(event -> enqueueClear(setUpQueue, 1, null, event));
            clFinish(setUpQueue);
        } finally {
            fill.release();
        }
    }

    @Override
    public void release() {
        context.release(this);
    }
}
