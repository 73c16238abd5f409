package org.splitswap.runtime.device.model;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.device.Staging;

/**
 * A device on a virtual clock. Jobs take the time that they state, and really do their work, in Java, when they end.
 * Nothing depends on the machine, so every run of a scenario gives the same trace.
 */
public final class ModelDevice implements Device {
    public static final Backend BACKEND = new Backend(
            new DeviceInfo("Model", DeviceInfo.Kind.MODEL, Long.MAX_VALUE, Limits.POOL_BYTES, 1), ModelDevice::new);

    private static final class ModelQueue implements Queue {
        long freeFromNanos;
    }

    private record Receipt(long number, long endNanos) implements Submission {}

    private record Scheduled(Receipt receipt, Job job, long startNanos) {
        long endNanos() {
            return receipt.endNanos();
        }
    }

    private final PriorityQueue<Scheduled> running = new PriorityQueue<>(Comparator.comparingLong(Scheduled::endNanos)
            .thenComparingLong(job -> job.receipt().number()));
    private long nowNanos;
    private long submissions;

    private ModelDevice() {}

    @Override
    public DeviceInfo info() {
        return BACKEND.info();
    }

    @Override
    public long nowNanos() {
        return nowNanos;
    }

    @Override
    public Queue newQueue() {
        return new ModelQueue();
    }

    @Override
    public Queue newWorker() {
        return new ModelQueue();
    }

    @Override
    public Buffer allocate(long bytes) {
        return ModelBuffer.root(bytes);
    }

    @Override
    public Staging pin(int bytes) {
        return new ModelStaging(ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder()));
    }

    @Override
    public Build build(Kernel kernel) {
        return new Build(
                kernel.groupSize(),
                "none. The model runs the %s on a sample; the sizes above are those that a device would get"
                        .formatted(kernel.usersOwn() ? "interpreter" : "same kernel in Java"));
    }

    @Override
    public Submission submit(Queue queue, Job job, List<Submission> waitFor) {
        ModelQueue lane = (ModelQueue) queue;
        long start = Math.max(nowNanos, lane.freeFromNanos);
        for (Submission earlier : waitFor) {
            start = Math.max(start, ((Receipt) earlier).endNanos());
        }
        Scheduled scheduled = new Scheduled(new Receipt(submissions++, start + job.modelNanos()), job, start);
        lane.freeFromNanos = scheduled.endNanos();
        running.add(scheduled);
        return scheduled.receipt();
    }

    @Override
    public List<Completion> awaitCompletions(long patienceNanos) {
        Progress.stopIfCancelled();
        nowNanos += running.isEmpty()
                ? patienceNanos
                : Math.min(patienceNanos, running.element().endNanos() - nowNanos);
        running.stream()
                .filter(job -> job.job().races() && job.startNanos() < nowNanos && nowNanos < job.endNanos())
                .sorted(Comparator.comparingLong(job -> job.receipt().number()))
                .forEach(this::progress);
        List<Completion> ended = new ArrayList<>();
        while (!running.isEmpty() && running.element().endNanos() == nowNanos) {
            Scheduled next = running.remove();
            next.job().commands().forEach(command -> execute(command, 1));
            ended.add(new Completion(next.receipt(), next.startNanos(), next.endNanos()));
        }
        return ended;
    }

    @Override
    public void close() {
        running.clear();
    }

    /** A job reads when it ends, but the writes of its first kernel or readback progress through its span, which is how a frame tears. */
    private void progress(Scheduled job) {
        List<Command> commands = job.job().commands();
        Command first = commands.get(commands.size() > 1 && commands.get(0) instanceof Command.Clear ? 1 : 0);
        if (first instanceof Command.Launch || first instanceof Command.Download) {
            execute(first, (double) (nowNanos - job.startNanos()) / job.job().modelNanos());
        }
    }

    private static void execute(Command command, double share) {
        if (command instanceof Command.Upload upload) {
            ByteBuffer from = upload.from().memory();
            ((ModelBuffer) upload.to()).first(from.capacity()).put(0, from, 0, from.capacity());
        } else if (command instanceof Command.Download download) {
            ByteBuffer to = download.to().memory();
            to.put(
                    0,
                    ((ModelBuffer) download.from()).first(to.capacity()),
                    0,
                    share < 1 ? ((int) (to.capacity() * share)) & -Integer.BYTES : to.capacity());
        } else if (command instanceof Command.Copy copy) {
            ((ModelBuffer) copy.from()).copyTo((ModelBuffer) copy.to());
        } else if (command instanceof Command.Clear clear) {
            ((ModelBuffer) clear.buffer()).clear();
        } else if (command instanceof Command.Launch launch) {
            launch.kernel()
                    .twin()
                    .accept(new TwinCall(
                            launch.arguments().iterator(),
                            launch.first(),
                            launch.first() + (int) (launch.items() * share)));
        } else {
            ((Command.OnHost) command).work().run();
        }
    }

    private record ModelStaging(ByteBuffer memory) implements Staging {
        @Override
        public void release() {
            // The garbage collector takes it.
        }
    }

    private record TwinCall(Iterator<Argument> arguments, int first, int end) implements Kernel.Call {
        @Override
        public IntStream items(int count) {
            return IntStream.range(first, Math.min(end, count));
        }

        @Override
        public int nextInt() {
            return ((Argument.Int) arguments.next()).value();
        }

        @Override
        public float nextFloat() {
            return ((Argument.Real) arguments.next()).value();
        }

        @Override
        public Kernel.View nextMemory() {
            return (ModelBuffer) ((Argument.Memory) arguments.next()).buffer();
        }
    }
}
