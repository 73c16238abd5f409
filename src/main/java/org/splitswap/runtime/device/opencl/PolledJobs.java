package org.splitswap.runtime.device.opencl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jocl.cl_command_queue;
import org.splitswap.base.Times;
import org.splitswap.runtime.device.CompletionQueue;
import org.splitswap.runtime.device.Device;

/**
 * Jobs whose ends the coordinator asks for itself. A thread that waits for a GPU's event spins inside the driver, and with
 * one for each queue they hold up the coordinator's own calls.
 */
final class PolledJobs {
    /** Between two looks, once a job has turned out to be long. */
    private static final long NAP_NANOS = 100 * Times.MICROSECOND;

    private final Map<cl_command_queue, Deque<Enqueued>> byQueue = new LinkedHashMap<>();
    private final long awakeNanos;
    private int pending;

    PolledJobs(long awakeNanos) {
        this.awakeNanos = awakeNanos;
    }

    void add(cl_command_queue queue, Enqueued job) {
        byQueue.computeIfAbsent(queue, absent -> new ArrayDeque<>()).add(job);
        pending++;
    }

    /** See {@link Device#awaitCompletions}. It looks at the host's own jobs, in {@code workers}, too. */
    List<Device.Completion> collect(
            long patienceNanos, CompletionQueue workers, Function<Enqueued, Device.Completion> completion) {
        long start = System.nanoTime();
        while (pending > 0) {
            List<Device.Completion> ended = new ArrayList<>(workers.collect(0));
            for (Deque<Enqueued> queue : byQueue.values()) {
                while (!queue.isEmpty() && queue.element().hasEnded()) {
                    pending--;
                    ended.add(completion.apply(queue.remove()));
                }
            }
            long waited = System.nanoTime() - start;
            if (!ended.isEmpty() || waited >= patienceNanos) {
                return ended;
            }
            if (waited > awakeNanos && patienceNanos - waited > awakeNanos) {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
        return workers.collect(patienceNanos);
    }
}
