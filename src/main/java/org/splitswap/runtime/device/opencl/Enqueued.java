package org.splitswap.runtime.device.opencl;

import static org.jocl.CL.CL_PROFILING_COMMAND_END;
import static org.jocl.CL.CL_PROFILING_COMMAND_QUEUED;
import static org.jocl.CL.CL_PROFILING_COMMAND_START;
import static org.jocl.CL.clGetEventProfilingInfo;
import static org.jocl.CL.clWaitForEvents;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Sizeof;
import org.jocl.cl_event;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;

/** The events of a job's commands. It owns them until {@link #release}. */
final class Enqueued implements Device.Submission {
    private final List<cl_event> events = new ArrayList<>();
    private List<Command> commands = List.of();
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

    /** Keeps the stagings of these commands from the garbage collector while the driver may be using them. */
    void keep(List<Command> inUse) {
        commands = inUse;
    }

    boolean hasEnded() {
        Word answer = Word.get();
        CL.clGetEventInfo(last(), CL.CL_EVENT_COMMAND_EXECUTION_STATUS, Sizeof.cl_int, answer.pointer(), null);
        int status = answer.bytes().getInt(0);
        if (status < 0) {
            throw new CLException(CL.stringFor_errorCode(status), status);
        }
        return status == CL.CL_COMPLETE;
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
                this::bracket,
                stamp(events.get(0), CL_PROFILING_COMMAND_START),
                stamp(last(), CL_PROFILING_COMMAND_END),
                seenNanos);
    }

    void release() {
        try {
            events.forEach(CL::clReleaseEvent);
        } finally {
            Reference.reachabilityFence(commands);
        }
        events.clear();
        commands = List.of();
    }

    private static long stamp(cl_event event, int which) {
        Word answer = Word.get();
        clGetEventProfilingInfo(event, which, Sizeof.cl_ulong, answer.pointer(), null);
        return answer.bytes().getLong(0);
    }
}
