package org.splitswap.runtime.device.opencl;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Staging;

/**
 * Copies between a staging and a buffer.
 *
 * <p>JOCL's own calls give each transfer that does not block a thread, which waits for it so as to keep its memory from
 * the garbage collector. With a frame in chunks those threads crowd the driver, and each command costs the host more than
 * it costs the GPU. So this goes to the native calls behind them, and {@link Enqueued} keeps the memory.
 */
final class StagingCopies {
    private static final Method WRITE = behind("clEnqueueWriteBuffer");
    private static final Method READ = behind("clEnqueueReadBuffer");

    private StagingCopies() {}

    static void upload(
            cl_command_queue queue,
            Command.Upload upload,
            boolean blocking,
            cl_event @Nullable [] waits,
            cl_event event) {
        enqueue(WRITE, queue, upload.to(), upload.from(), blocking, waits, event);
    }

    static void download(
            cl_command_queue queue,
            Command.Download download,
            boolean blocking,
            cl_event @Nullable [] waits,
            cl_event event) {
        enqueue(READ, queue, download.from(), download.to(), blocking, waits, event);
    }

    private static void enqueue(
            Method call,
            cl_command_queue queue,
            Buffer buffer,
            Staging staging,
            boolean blocking,
            cl_event @Nullable [] waits,
            cl_event event) {
        ByteBuffer memory = staging.memory();
        try {
            int status = (int) call.invoke(
                    null,
                    queue,
                    OpenClBuffer.of(buffer),
                    blocking,
                    0L,
                    (long) memory.capacity(),
                    Pointer.to(memory),
                    waits == null ? 0 : waits.length,
                    waits,
                    event);
            if (status != CL.CL_SUCCESS) {
                throw new CLException(CL.stringFor_errorCode(status), status);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("JOCL refused " + call.getName(), e);
        }
    }

    private static Method behind(String call) {
        Method method = Stream.of(CL.class.getDeclaredMethods())
                .filter(one -> one.getName().equals(call + "Native"))
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        return method;
    }
}
