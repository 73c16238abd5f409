package org.splitswap.runtime.device.opencl;

import static org.jocl.CL.clEnqueueCopyBuffer;
import static org.jocl.CL.clFlush;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Times;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.CompletionQueue;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.HostTimer;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.device.Staging;

/**
 * An OpenCL device and its host.
 *
 * <p>A worker's thread runs its jobs. A device queue's jobs are {@linkplain PolledJobs polled} where the host has cores to
 * spare, and otherwise a thread waits for them. Threads only post to the {@link CompletionQueue}, so no Java code runs
 * inside a driver's callback.
 */
final class OpenClDevice implements Device {
    /** The clock's rate is measured over this pause, which is long beside the 50 µs or so of an enqueue. */
    private static final long CALIBRATION_NANOS = 5 * Times.MILLISECOND;

    /** Each end of that pause is bracketed so often, since a busy host can stretch any one try. */
    private static final int CALIBRATION_TRIES = 5;

    /** In a frame longer than this, the time that a thread takes to wake no longer counts. */
    private static final long AWAKE_NANOS = 5 * Times.MILLISECOND;

    /** The coordinator and the render then keep one each, and leave enough to the driver and the window. */
    private static final int AMPLE_CORES = 8;

    private record DeviceQueue(cl_command_queue id, Optional<CompletionQueue.QueueThread> watcher) implements Queue {}

    private final DeviceInfo info;
    private final Context context;
    private final Programs programs;
    private final cl_command_queue setUpQueue;
    private final JobTimes times;
    /**
     * The simulator Oclgrind crashes when two threads run its queues. JOCL waits on a thread of its own after every unmap, and
     * a transfer may be under way while a queue's thread waits, so on Oclgrind nothing is mapped and transfers block.
     */
    private final boolean singleThreaded;

    private final CompletionQueue completions;
    private final Optional<PolledJobs> polled;
    private final List<cl_command_queue> queues = new ArrayList<>();

    private OpenClDevice(DeviceInfo info, Context context, boolean coresToSpare) {
        this.info = info;
        singleThreaded = info.name().contains("Oclgrind");
        polled = coresToSpare ? Optional.of(new PolledJobs(AWAKE_NANOS)) : Optional.empty();
        completions = new CompletionQueue(coresToSpare ? AWAKE_NANOS : 0);
        this.context = context;
        programs = new Programs(context, info);
        setUpQueue = context.newQueue();
        times = new JobTimes(info.name(), context.call("read its clock", () -> calibrate(context, setUpQueue)));
    }

    static boolean leavesCoresToSpare(DeviceInfo info) {
        return info.kind() == DeviceInfo.Kind.GPU && Runtime.getRuntime().availableProcessors() >= AMPLE_CORES;
    }

    static Device open(DeviceInfo info, cl_platform_id platform, cl_device_id id, boolean coresToSpare) {
        Context context = new Context(info.name(), platform, id);
        try {
            return new OpenClDevice(info, context, coresToSpare);
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public long nowNanos() {
        return System.nanoTime();
    }

    @Override
    public Queue newQueue() {
        cl_command_queue id = context.newQueue();
        queues.add(id);
        return new DeviceQueue(id, polled.isPresent() ? Optional.empty() : Optional.of(completions.newWatcher()));
    }

    @Override
    public Queue newWorker() {
        return completions.newWorker();
    }

    @Override
    public Buffer allocate(long bytes) {
        return OpenClBuffer.allocate(context, setUpQueue, bytes);
    }

    @Override
    public Staging pin(int bytes) {
        return singleThreaded ? Staging.pageable(bytes) : new PinnedStaging(context, setUpQueue, bytes);
    }

    @Override
    public Build build(Kernel kernel) {
        return programs.build(kernel);
    }

    @Override
    public Submission submit(Queue queue, Job job, List<Submission> waitFor) {
        return queue instanceof CompletionQueue.QueueThread worker
                ? completions.runOnHost(worker, job)
                : context.call("queue a command", () -> submitToDevice((DeviceQueue) queue, job, waitFor));
    }

    @Override
    public List<Completion> awaitCompletions(long patienceNanos) {
        return context.call(
                "run a command",
                () -> polled.isPresent()
                        ? polled.get().collect(patienceNanos, completions, job -> completion(job, System.nanoTime()))
                        : completions.collect(patienceNanos));
    }

    @Override
    public List<String> notes() {
        return times.notes();
    }

    @Override
    public void close() {
        // Nothing may be released while a worker still reads staging or a thread still waits for an event.
        completions.close();
        try (context) {
            context.run("finish its work", () -> queues.forEach(CL::clFinish));
        }
    }

    private Submission submitToDevice(DeviceQueue queue, Job job, List<Submission> waitFor) {
        cl_event[] waits = waitFor.stream()
                .map(Enqueued.class::cast)
                .filter(earlier -> !earlier.isReleased())
                .map(Enqueued::last)
                .toArray(cl_event[]::new);
        Enqueued enqueued = new Enqueued();
        context.own(enqueued, enqueued::release);
        enqueued.keep(job.commands());
        int left = job.commands().size();
        for (List<Command> batch : job.batches()) {
            for (Command command : batch) {
                // The queue is in order, so only the first command has to wait. An event costs as much again as a
                // launch,
                // and only the first and the last are timed.
                boolean first = left-- == job.commands().size();
                if (command instanceof Command.Launch launch && !first && left > 0) {
                    programs.enqueue(queue.id(), launch, null, null);
                } else {
                    enqueued.add(
                            event -> enqueue(queue.id(), command, first && waits.length > 0 ? waits : null, event));
                }
            }
            clFlush(queue.id()); // another queue may only wait for what has been flushed
        }
        queue.watcher()
                .ifPresentOrElse(
                        thread -> completions.post(thread, () -> {
                            enqueued.await();
                            long seenNanos = System.nanoTime();
                            return () -> completion(enqueued, seenNanos);
                        }),
                        () -> polled.orElseThrow().add(queue.id(), enqueued));
        return enqueued;
    }

    private Completion completion(Enqueued ended, long seenNanos) {
        Completion completion = times.completion(ended, ended.stamps(seenNanos));
        context.release(ended);
        return completion;
    }

    private void enqueue(cl_command_queue queue, Command command, cl_event @Nullable [] waits, cl_event event) {
        int waitCount = waits == null ? 0 : waits.length;
        if (command instanceof Command.Upload upload) {
            StagingCopies.upload(queue, upload, singleThreaded, waits, event);
        } else if (command instanceof Command.Download download) {
            StagingCopies.download(queue, download, singleThreaded, waits, event);
        } else if (command instanceof Command.Copy copy) {
            clEnqueueCopyBuffer(
                    queue,
                    OpenClBuffer.of(copy.from()),
                    OpenClBuffer.of(copy.to()),
                    0,
                    0,
                    copy.from().bytes(),
                    waitCount,
                    waits,
                    event);
        } else if (command instanceof Command.Clear clear) {
            ((OpenClBuffer) clear.buffer()).enqueueClear(queue, clear.buffer().bytes(), waits, event);
        } else if (command instanceof Command.NdRange range) {
            programs.enqueue(queue, range, waits, event);
        } else {
            programs.enqueue(queue, (Command.Launch) command, waits, event);
        }
    }

    private static DeviceClock calibrate(Context context, cl_command_queue queue) {
        OpenClBuffer scratch = OpenClBuffer.allocate(context, queue, Integer.BYTES);
        DeviceClock.Bracket early = narrowestBracket(scratch, queue);
        HostTimer.waitFor(CALIBRATION_NANOS);
        DeviceClock clock = new DeviceClock(early, narrowestBracket(scratch, queue));
        scratch.release();
        return clock;
    }

    private static DeviceClock.Bracket narrowestBracket(OpenClBuffer scratch, cl_command_queue queue) {
        return DeviceClock.Bracket.narrowest(Stream.generate(() -> bracket(scratch, queue))
                .limit(CALIBRATION_TRIES)
                .toList());
    }

    /** Times a real command, because some drivers stamp markers with nonsense. */
    private static DeviceClock.Bracket bracket(OpenClBuffer scratch, cl_command_queue queue) {
        Enqueued probe = new Enqueued();
        try {
            probe.add(event -> scratch.enqueueClear(queue, scratch.bytes(), null, event));
            probe.await();
            return probe.bracket();
        } finally {
            probe.release();
        }
    }
}
