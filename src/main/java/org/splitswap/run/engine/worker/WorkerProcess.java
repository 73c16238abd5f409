package org.splitswap.run.engine.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channel;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.TempFolder;
import org.splitswap.base.Times;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Failures;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.Watcher;
import org.splitswap.run.engine.Wire;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;

/** One worker process, from its parent's side. It does one job at a time. */
final class WorkerProcess {
    /** The systems allow a socket's path 104 to 108 bytes. */
    private static final int LONGEST_PATH_BYTES = 100;

    private final Process process;
    private final SocketChannel socket;
    private final DataOutputStream requests;
    private final DataInputStream replies;
    private final Hardware.Inventory inventory;

    /** Returns once the worker has searched for devices. {@code launched} gets the process before that, so that it can be killed. */
    WorkerProcess(Map<String, String> environment, Duration patience, Consumer<Process> launched) {
        CompletableFuture<Boolean> inTime =
                new CompletableFuture<Boolean>().completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS);
        try (ServerSocketChannel server =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(newAddress())) {
            Path address = ((UnixDomainSocketAddress) server.getLocalAddress()).getPath();
            try {
                Process started = WorkerCommand.of(address, environment).start();
                process = started;
                launched.accept(started);
                inTime.thenAccept(met -> {
                            if (!met) {
                                started.destroyForcibly();
                            }
                        })
                        .isDone();
                started.onExit().thenRun(() -> close(server)).isDone();
                Optional<ProcessBuilder> watchdog = WorkerCommand.watchdogFor(started);
                if (watchdog.isPresent()) {
                    started.onExit()
                            .thenRun(watchdog.get().start()::destroyForcibly)
                            .isDone();
                }
                socket = server.accept();
            } finally {
                Files.deleteIfExists(address);
            }
        } catch (IOException e) {
            throw new DeviceException(
                    "OpenCL's process could not be started"
                            + TempFolder.fault()
                                    .or(() -> Optional.ofNullable(e.getMessage()))
                                    .map(cause -> " (" + cause + ")")
                                    .orElse(""),
                    e);
        }
        requests = new DataOutputStream(new BufferedOutputStream(process.getOutputStream(), 1 << 16));
        replies = new DataInputStream(new BufferedInputStream(Channels.newInputStream(socket), 1 << 16));
        try {
            inventory = Protocol.readInventory(replies);
            inTime.complete(true);
        } catch (IOException e) {
            kill();
            throw new DeviceException(
                    inTime.complete(true)
                            ? "An OpenCL driver crashed while it was loading"
                            : "An OpenCL driver did not load within " + Times.format(patience.toNanos()),
                    e);
        }
    }

    Hardware.Inventory inventory() {
        return inventory;
    }

    boolean isAlive() {
        return socket.isOpen() && process.isAlive();
    }

    /** After any failure but bad input the process is gone, since a driver that has failed once may be in any state. */
    <T> T perform(int number, DeviceInfo device, DeviceJob<T> job, Duration kernelLimit, Progress progress) {
        try {
            requests.writeByte(Protocol.Request.of(job).ordinal());
            requests.writeInt(number);
            Wire.writeText(device.name(), requests);
            requests.writeLong(kernelLimit.toNanos());
            job.write(requests);
            requests.flush();
            T result = await(job, device, kernelLimit, progress);
            // On a point that nobody checked, it may have written anywhere in this process.
            if (isOnlySampled(job) && device.kind() == DeviceInfo.Kind.CPU) {
                kill();
            }
            return result;
        } catch (BadInputException e) {
            throw e;
        } catch (IOException e) {
            kill();
            Progress.stopIfCancelled(); // an interrupt closes the socket
            throw new DeviceException(
                    isOnlySampled(job)
                            ? "%s crashed while it ran the kernel, which probably reaches outside a buffer, or divides by zero, on a point that the interpreter did not check"
                                    .formatted(device.name())
                            : device.name() + " stopped in mid-run, as its driver crashed or its process was ended",
                    e);
        } catch (RuntimeException | Error e) {
            kill();
            throw e;
        }
    }

    private static boolean isOnlySampled(DeviceJob<?> job) {
        return job.usersKernel().map(DeviceJob.UsersKernel::onlySampled).orElse(false);
    }

    private <T> T await(DeviceJob<T> job, DeviceInfo device, Duration kernelLimit, Progress progress)
            throws IOException {
        int glimpses = 0;
        while (true) {
            switch (Protocol.Reply.values()[replies.readByte()]) {
                case PROGRESS -> {
                    progress.report(Wire.readText(replies), replies.readDouble());
                    if (job.watcher().isPresent()) {
                        steer(job.watcher().get(), glimpses);
                    }
                }
                case GLIMPSE -> {
                    job.watcher().orElseThrow().show(job.readResult(replies));
                    glimpses++;
                }
                case RESULT -> {
                    progress.report("Fetching the results", Progress.UNKNOWN);
                    return job.readResult(replies);
                }
                case BAD_PROGRAM -> throw Protocol.readFault(replies);
                case BAD_INPUT -> throw new BadInputException(Wire.readText(replies));
                case DEVICE_FAILED -> throw new DeviceException(Wire.readText(replies));
                case PAST_TIME_LIMIT ->
                    throw new DeviceException(
                            "The kernel was stopped on %s after %s, the limit for one launch: %s"
                                    .formatted(
                                            device.name(),
                                            Times.format(kernelLimit.toNanos()),
                                            isOnlySampled(job)
                                                    ? "it never ends on a point that the interpreter did not check, or is too slow for so many points"
                                                    : "it ends in the interpreter, so it may rely on the order in which work-items run"));
                case FAILED -> throw new Failures.Explained(Wire.readText(replies));
            }
        }
    }

    /** Glimpses are asked for by their number, so that asking again while one is on its way does not ask for two. */
    private void steer(Watcher<?> watcher, int glimpsesReceived) throws IOException {
        Pan dragged = watcher.dragged();
        requests.writeByte(Protocol.Request.STEER.ordinal());
        requests.writeFloat(dragged.x());
        requests.writeFloat(dragged.y());
        requests.writeBoolean(watcher.isPaused());
        requests.writeInt(glimpsesReceived + (watcher.wantsGlimpse() ? 1 : 0));
        requests.flush();
    }

    /** In the temporary folder or, where that would be too long a path, wherever Java puts sockets. */
    private static @Nullable SocketAddress newAddress() {
        Path path = TempFolder.path()
                .resolve("splitswap-" + Long.toHexString(new Random().nextLong()))
                .toAbsolutePath();
        return path.toString().getBytes(UTF_8).length <= LONGEST_PATH_BYTES ? UnixDomainSocketAddress.of(path) : null;
    }

    private void kill() {
        process.destroyForcibly();
        close(socket);
    }

    private static void close(Channel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
