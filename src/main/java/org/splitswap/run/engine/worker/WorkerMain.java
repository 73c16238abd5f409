package org.splitswap.run.engine.worker;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.bench.BenchJob;
import org.splitswap.run.bench.PairBench;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Failures;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.LabelJob;
import org.splitswap.run.engine.LaunchJob;
import org.splitswap.run.engine.RawRun;
import org.splitswap.run.engine.ScenarioJob;
import org.splitswap.run.engine.Watcher;
import org.splitswap.run.engine.Wire;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.opencl.OpenCl;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.lang.SourceException;

/** The worker process. Its main thread only listens, so that it notices its parent's end whatever a driver is doing. */
public final class WorkerMain {
    /** How often progress goes out. That is seldom enough to take nothing from a run on a CPU device. */
    private static final long PROGRESS_MILLIS = 200;

    /** A live job reports, and so is steered, a few times for each picture that the window draws. */
    private static final long LIVE_MILLIS = 25;

    private record Activity(String words, double share) {}

    /** The device that a job is for, and how long that may work without ending a command. */
    private record Target(int number, String name, long limitNanos) {}

    @FunctionalInterface
    private interface Message {
        void writeTo(DataOutputStream out) throws IOException;
    }

    /** Stands in for the parent's watcher. The coordinator only reads and sets these fields. */
    private static final class RemoteWatcher implements Watcher<RawRun> {
        final Queue<RawRun> glimpses = new ConcurrentLinkedQueue<>();
        private volatile Pan dragged = Pan.NONE;
        private volatile boolean paused;
        private volatile int asked;
        private int shown;

        void steer(DataInputStream in) throws IOException {
            dragged = new Pan(in.readFloat(), in.readFloat());
            paused = in.readBoolean();
            asked = in.readInt();
        }

        @Override
        public Pan dragged() {
            return dragged;
        }

        @Override
        public boolean isPaused() {
            return paused;
        }

        @Override
        public boolean wantsGlimpse() {
            return shown < asked;
        }

        @Override
        public void show(RawRun glimpse) {
            shown++;
            glimpses.add(glimpse);
        }
    }

    private final DataOutputStream replies;
    private final ExecutorService coordinator = Executors.newSingleThreadExecutor();
    private final ScheduledExecutorService reporter = Executors.newSingleThreadScheduledExecutor();
    private List<Backend> backends = List.of();
    private RemoteWatcher watcher = new RemoteWatcher();
    private volatile Activity activity = new Activity("", Progress.UNKNOWN);

    private volatile @Nullable WatchedDevice watched;

    private WorkerMain(DataOutputStream replies) {
        this.replies = replies;
    }

    /** The one argument is the socket to reply on. */
    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(arguments[0]))) {
            new WorkerMain(new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(socket), 1 << 16)))
                    .listen(new DataInputStream(new BufferedInputStream(System.in, 1 << 16)));
        } catch (IOException parentIsGone) {
            halt();
        }
    }

    /** An orderly exit would wait for whatever the driver is doing. */
    private static void halt() {
        Runtime.getRuntime().halt(0);
    }

    private void listen(DataInputStream requests) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> halt());
        coordinator.execute(this::search);
        coordinator.execute(WorkerMain::warmUp);

        while (true) {
            Protocol.Request request = Protocol.Request.values()[requests.readByte()];
            if (request == Protocol.Request.STEER) {
                watcher.steer(requests);
            } else {
                accept(request, requests);
            }
        }
    }

    /** Loads what nearly every job needs, while the parent is still making the first. */
    private static void warmUp() {
        Atlas.world();
        ScenarioReader.parse("pipeline: {}", Path.of("warm-up"));
    }

    private void search() {
        OpenCl.Found found = OpenCl.search();
        backends = found.devices();
        send(out -> Protocol.writeInventory(new Hardware.InThisProcess(backends, found.problems()).search(), out));
    }

    private void accept(Protocol.Request request, DataInputStream in) throws IOException {
        Target target = new Target(in.readInt(), Wire.readText(in), in.readLong());
        watcher = new RemoteWatcher();
        try {
            switch (request) {
                case SCENARIO -> start(ScenarioJob.read(in, watcher), target, watcher.glimpses);
                case LABEL -> start(LabelJob.read(in), target, new ArrayDeque<>());
                case LAUNCH -> start(LaunchJob.read(in), target, new ArrayDeque<>());
                case PAIRS -> start(PairBench.read(in), target, new ArrayDeque<>());
                default -> start(BenchJob.read(in), target, new ArrayDeque<>());
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            // The parent reads no reply until it has written the whole job, and then ends this process.
            send(failure(new Failures.Explained(Failures.explain(e))));
            in.transferTo(OutputStream.nullOutputStream());
        }
    }

    private <T> void start(DeviceJob<T> job, Target target, Queue<T> glimpses) {
        coordinator.execute(() -> {
            activity = new Activity("Opening the device", Progress.UNKNOWN);
            long millis = job.watcher().isPresent() ? LIVE_MILLIS : PROGRESS_MILLIS;
            Future<?> reports = reporter.scheduleWithFixedDelay(
                    () -> report(job, target, glimpses), 0, millis, TimeUnit.MILLISECONDS);
            Message outcome = outcome(job, target);
            reports.cancel(false);
            CompletableFuture.runAsync(() -> send(outcome), reporter).join(); // after the last report
        });
        coordinator.execute(System::gc); // an idle worker gives its pageable staging back
    }

    private <T> Message outcome(DeviceJob<T> job, Target target) {
        try {
            // A worker that replaces another has searched afresh.
            if (target.number() >= backends.size()
                    || !backends.get(target.number()).info().name().equals(target.name())) {
                throw new DeviceException(target.name() + " is no longer there");
            }
            Backend backend = backends.get(target.number());
            T result = job.runOn(
                    job.usersKernel().isPresent() ? watching(backend) : backend,
                    (words, share) -> activity = new Activity(words, share));
            return result(Protocol.Reply.RESULT, job, result);
        } catch (RuntimeException | Error e) {
            return failure(e);
        } finally {
            watched = null;
        }
    }

    private Backend watching(Backend backend) {
        return new Backend(backend.listing(), () -> {
            WatchedDevice device = new WatchedDevice(backend.open());
            watched = device;
            return device;
        });
    }

    private <T> void report(DeviceJob<T> job, Target target, Queue<T> glimpses) {
        WatchedDevice device = watched;
        if (device != null && device.isSilentFor(target.limitNanos())) {
            send(out -> out.writeByte(Protocol.Reply.PAST_TIME_LIMIT.ordinal()));
            halt(); // nothing else stops a kernel
        }
        T glimpse = glimpses.poll();
        if (glimpse != null) {
            send(result(Protocol.Reply.GLIMPSE, job, glimpse));
        }
        Activity now = activity;
        send(out -> {
            out.writeByte(Protocol.Reply.PROGRESS.ordinal());
            Wire.writeText(now.words(), out);
            out.writeDouble(now.share());
        });
    }

    private static <T> Message result(Protocol.Reply reply, DeviceJob<T> job, T result) {
        return out -> {
            out.writeByte(reply.ordinal());
            job.writeResult(result, out);
        };
    }

    private static Message failure(Throwable failure) {
        return out -> {
            if (failure instanceof SourceException fault) {
                out.writeByte(Protocol.Reply.BAD_PROGRAM.ordinal());
                Protocol.writeFault(fault, out);
            } else if (failure instanceof BadInputException bad) {
                out.writeByte(Protocol.Reply.BAD_INPUT.ordinal());
                Wire.writeText(bad.reason(), out);
            } else if (failure instanceof DeviceException broken) {
                out.writeByte(Protocol.Reply.DEVICE_FAILED.ordinal());
                Wire.writeText(broken.clause(), out);
            } else {
                out.writeByte(Protocol.Reply.FAILED.ordinal());
                Wire.writeText(Failures.explain(failure), out);
            }
        };
    }

    /** Half a message cannot be taken back, so any failure here ends the process, which the parent notices. */
    private synchronized void send(Message message) {
        try {
            message.writeTo(replies);
            replies.flush();
        } catch (IOException | RuntimeException | Error e) {
            halt();
        }
    }
}
