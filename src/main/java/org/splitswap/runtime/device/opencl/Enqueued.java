package org.splitswap.runtime.device.opencl;

import static org.jocl.CL.CL_PROFILING_COMMAND_END;
import static org.jocl.CL.CL_PROFILING_COMMAND_QUEUED;
import static org.jocl.CL.CL_PROFILING_COMMAND_START;
import static org.jocl.CL.clGetEventProfilingInfo;
import static org.jocl.CL.clWaitForEvents;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_event;
import org.splitswap.runtime.device.Device;

/** The events of a job's commands. It owns them until {@link #release}. */
final class Enqueued implements Device.Submission {
    private final List<cl_event> events = new ArrayList<>();
    private long hostBefore;
    private long hostAfter;

    /** Makes one enqueue call. Each gets an event object of its own: sharing one crashes JOCL. */
    void add(Consumer<cl_event> enqueue) {
        cl_event event = new cl_event();
        long before = System.nanoTime();
        enqueue.accept(event);
        if (events.isEmpty()) {
            hostAfter = System.nanoTime();
            hostBefore = before;
        }
        events.add(event);
    }

    boolean isReleased() {
        return events.isEmpty();
    }

    cl_event last() {
        return events.get(events.size() - 1);
    }

    void await() {
        clWaitForEvents(1, new cl_event[] {last()});
    }

    DeviceClock.Bracket bracket() {
        return new DeviceClock.Bracket(hostBefore, stamp(events.get(0), CL_PROFILING_COMMAND_QUEUED), hostAfter);
    }

    /** Of a job that has ended. */
    JobTimes.Stamps stamps(long seenNanos) {
        return new JobTimes.Stamps(
                bracket(),
                stamp(events.get(0), CL_PROFILING_COMMAND_START),
                stamp(last(), CL_PROFILING_COMMAND_END),
                seenNanos);
    }

    void release() {
        events.forEach(CL::clReleaseEvent);
        events.clear();
    }

    private static long stamp(cl_event event, int which) {
        long[] value = new long[1];
        clGetEventProfilingInfo(event, which, Sizeof.cl_ulong, Pointer.to(value), null);
        return value[0];
    }
}
