package org.splitswap.runtime.device;

import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Something that runs jobs: an OpenCL device with its host, or a model of both.
 *
 * <p>One thread, the coordinator, makes every call. A queue runs its jobs one at a time, in order. Different queues run
 * at once, ordered only by wait lists. Any method may throw {@link DeviceException}.
 */
public interface Device extends AutoCloseable {
    /** An in-order queue of jobs. */
    interface Queue {}

    /** A submitted job, for wait lists and completions. */
    interface Submission {}

    /** A job has ended. Its times are on the clock of {@link #nowNanos}. */
    record Completion(Submission job, long startNanos, long endNanos) {
        public long nanos() {
            return endNanos - startNanos;
        }
    }

    /** A built kernel: the work-items in each of its groups, and what the compiler said. */
    record Build(int groupSize, String log) {}

    DeviceInfo info();

    /** The host's clock or the model's. Only differences have a meaning. */
    long nowNanos();

    /** A queue on the device, for every command but {@link Command.OnHost}. */
    Queue newQueue();

    /** A host thread, for {@link Command.OnHost} alone. It takes no wait list. */
    Queue newWorker();

    /** Device memory, which may be sliced. */
    Buffer allocate(long bytes);

    /** Pinned host memory, which the device can read and write while the host does something else. */
    Staging pin(int bytes);

    /** Builds a kernel now, so that its first launch does not have to. */
    Build build(Kernel kernel);

    /** Queues a job and returns at once. It starts after the jobs in {@code waitFor} have ended. */
    Submission submit(Queue queue, Job job, List<Submission> waitFor);

    /**
     * Waits for at least one job to end, but for no longer than {@code patienceNanos}. A queue's completions come in order,
     * but those of different queues need not.
     *
     * @throws CancellationException if the thread is interrupted
     */
    List<Completion> awaitCompletions(long patienceNanos);

    default List<Completion> awaitCompletions() {
        return awaitCompletions(Long.MAX_VALUE);
    }

    /** What the user should know about the times so far, a sentence each. */
    default List<String> notes() {
        return List.of();
    }

    /** Waits for what is running, then releases everything that came from this device. */
    @Override
    void close();

    /** Runs commands on an otherwise idle device and waits for them. For set-up, which is not timed. */
    default Completion runNow(Queue queue, List<Command> commands) {
        submit(queue, new Job(commands, 0), List.of());
        return awaitCompletions().get(0);
    }
}
