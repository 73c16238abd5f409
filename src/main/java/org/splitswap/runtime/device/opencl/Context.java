package org.splitswap.runtime.device.opencl;

import static org.jocl.CL.CL_CONTEXT_PLATFORM;
import static org.jocl.CL.CL_QUEUE_PROFILING_ENABLE;
import static org.jocl.CL.clCreateCommandQueue;
import static org.jocl.CL.clCreateContext;
import static org.jocl.CL.clReleaseCommandQueue;
import static org.jocl.CL.clReleaseContext;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jocl.CLException;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.splitswap.runtime.device.DeviceException;

/** An OpenCL context, and everything made in it that has yet to be released. */
final class Context implements AutoCloseable {
    /** The contexts, and the objects in them, that this process has made and not released. */
    static final AtomicInteger UNRELEASED = new AtomicInteger();

    private final String deviceName;
    private final cl_device_id device;
    private final cl_context context;
    private final Map<Object, Runnable> owned = new LinkedHashMap<>();

    Context(String deviceName, cl_platform_id platform, cl_device_id device) {
        this.deviceName = deviceName;
        this.device = device;
        cl_context_properties properties = new cl_context_properties();
        properties.addProperty(CL_CONTEXT_PLATFORM, platform);
        context = call("start", () -> clCreateContext(properties, 1, new cl_device_id[] {device}, null, null, null));
        UNRELEASED.incrementAndGet();
    }

    cl_context id() {
        return context;
    }

    cl_device_id device() {
        return device;
    }

    /** An in-order queue with profiling. Apple has only the call that OpenCL 2 deprecates. */
    @SuppressWarnings("deprecation")
    cl_command_queue newQueue() {
        cl_command_queue queue =
                call("make a queue", () -> clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, null));
        own(queue, () -> clReleaseCommandQueue(queue));
        return queue;
    }

    /** Makes sure that an object is released: by {@link #release}, or at the latest on closing. */
    void own(Object object, Runnable release) {
        if (owned.put(object, release) == null) {
            UNRELEASED.incrementAndGet();
        }
    }

    void release(Object object) {
        Runnable release = owned.remove(object);
        if (release != null) {
            run("release an object", release);
            UNRELEASED.decrementAndGet();
        }
    }

    /** Makes driver calls, and turns a failure into a sentence that says what was being done. */
    <T> T call(String purpose, Supplier<T> calls) {
        try {
            return calls.get();
        } catch (CLException e) {
            throw failure(purpose, e);
        }
    }

    void run(String purpose, Runnable calls) {
        try {
            calls.run();
        } catch (CLException e) {
            throw failure(purpose, e);
        }
    }

    /** Releases the newest first, so that slices go before their buffers and buffers before the queues. */
    @Override
    public void close() {
        List<Object> remaining = new ArrayList<>(owned.keySet());
        Collections.reverse(remaining);
        try {
            remaining.forEach(this::release);
        } finally {
            run("stop", () -> clReleaseContext(context));
            UNRELEASED.decrementAndGet();
        }
    }

    private DeviceException failure(String purpose, CLException cause) {
        // After a failed build the message goes on with the compiler's log.
        List<String> lines = String.valueOf(cause.getMessage()).lines().toList();
        String summary = Stream.concat(lines.stream().skip(1).filter(line -> line.contains("error")), lines.stream())
                .findFirst()
                .orElse("")
                .strip();
        return new DeviceException("%s failed to %s (%s)".formatted(deviceName, purpose, summary), cause);
    }
}
