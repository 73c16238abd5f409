package org.splitswap.runtime.device;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The threads that serve a real device's queues. They only post here; the coordinator collects, and does the rest. */
public final class CompletionQueue implements AutoCloseable {
    /** A queue's thread. */
    public record QueueThread(ExecutorService thread) implements Device.Queue {}

    private static final class HostJob implements Device.Submission {}

    private final List<ExecutorService> threads = new ArrayList<>();

    /** For each job that has ended, what the coordinator calls to get its completion or its failure. */
    private final BlockingQueue<Supplier<Device.Completion>> ended;

    private final long awakeNanos;

    /** The coordinator and the workers wait so long before they sleep, which takes a core each. */
    public CompletionQueue(long awakeNanos) {
        this.awakeNanos = awakeNanos;
        ended = new SpinningQueue<>(awakeNanos);
    }

    public QueueThread newWorker() {
        return newQueueThread("splitswap-worker", awakeNanos);
    }

    /** A thread to wait for a device queue's jobs. */
    public QueueThread newWatcher() {
        return newQueueThread("splitswap-queue", 0);
    }

    /** A thread that is already started, so that its first job does not pay for that. */
    private QueueThread newQueueThread(String name, long staysAwakeNanos) {
        ExecutorService service =
                new ThreadPoolExecutor(1, 1, 0, TimeUnit.NANOSECONDS, new SpinningQueue<>(staysAwakeNanos), work -> {
                    Thread thread = new Thread(work, name);
                    thread.setDaemon(true);
                    return thread;
                });
        service.execute(() -> {});
        threads.add(service);
        return new QueueThread(service);
    }

    /** Runs a job of {@link Command.OnHost} commands, timed by {@link System#nanoTime}. */
    public Device.Submission runOnHost(QueueThread worker, Job job) {
        HostJob submission = new HostJob();
        post(worker, () -> {
            long start = System.nanoTime();
            job.commands().forEach(command -> ((Command.OnHost) command).work().run());
            Device.Completion completion = new Device.Completion(submission, start, System.nanoTime());
            return () -> completion;
        });
        return submission;
    }

    /** Runs something on a queue's thread, and posts its outcome, or its failure. */
    public void post(QueueThread queueThread, Supplier<Supplier<Device.Completion>> work) {
        queueThread.thread().execute(() -> {
            try {
                ended.add(work.get());
            } catch (RuntimeException | Error e) {
                ended.add(() -> {
                    throw e;
                });
            }
        });
    }

    /** See {@link Device#awaitCompletions}. */
    public List<Device.Completion> collect(long patienceNanos) {
        List<Device.Completion> completions = new ArrayList<>();
        try {
            for (Supplier<Device.Completion> next = ended.poll(patienceNanos, TimeUnit.NANOSECONDS);
                    next != null;
                    next = ended.poll()) {
                completions.add(next.get());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        return completions;
    }

    /** Waits, through any interrupt, until every thread has run all that it was given. */
    @Override
    public void close() {
        List<CompletableFuture<Void>> idle = threads.stream()
                .map(thread -> CompletableFuture.runAsync(() -> {}, thread))
                .toList();
        threads.forEach(ExecutorService::shutdown);
        idle.forEach(CompletableFuture::join);
    }
}
