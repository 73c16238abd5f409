package org.splitswap.runtime.device.opencl;

import static org.jocl.CL.CL_MAP_READ;
import static org.jocl.CL.CL_MAP_WRITE;
import static org.jocl.CL.CL_MEM_ALLOC_HOST_PTR;
import static org.jocl.CL.CL_MEM_READ_WRITE;
import static org.jocl.CL.clCreateBuffer;
import static org.jocl.CL.clEnqueueMapBuffer;
import static org.jocl.CL.clEnqueueUnmapMemObject;
import static org.jocl.CL.clFinish;
import static org.jocl.CL.clReleaseMemObject;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.cl_command_queue;
import org.jocl.cl_mem;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Staging;

/**
 * Pinned host memory. OpenCL has no call for it, but drivers pin a buffer that is made with
 * {@code CL_MEM_ALLOC_HOST_PTR}. It stays mapped for its whole life and serves only as the host's end of transfers.
 */
final class PinnedStaging implements Staging {
    private final Context context;
    private final ByteBuffer memory;

    PinnedStaging(Context context, cl_command_queue queue, int bytes) {
        this.context = context;
        String purpose = "pin " + Sizes.format(bytes) + " of host memory";
        cl_mem buffer = context.call(
                purpose,
                () -> clCreateBuffer(context.id(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, null, null));
        context.own(this, () -> clReleaseMemObject(buffer));
        ByteBuffer mapped = context.call(
                purpose,
                () -> clEnqueueMapBuffer(
                        queue, buffer, true, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, null, null, null));
        memory = mapped.order(ByteOrder.nativeOrder()); // it arrives big-endian
        context.own(this, () -> {
            clEnqueueUnmapMemObject(queue, buffer, mapped, 0, null, null);
            clFinish(queue);
            clReleaseMemObject(buffer);
        });
    }

    @Override
    public ByteBuffer memory() {
        return memory;
    }

    @Override
    public void release() {
        context.release(this);
    }
}
