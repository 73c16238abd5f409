package org.splitswap.run.engine.worker;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Hardware;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceListing;

/** The real devices, in a worker process that starts when they are first needed and is then kept warm. */
public final class Worker implements Hardware, AutoCloseable {
    /** A cold driver on a slow disk takes some seconds to load. One that takes this long has hung. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** One launch of a user's kernel may take this long. A CPU needs about a second for a hundred steps on each of ten million points. */
    private static final Duration KERNEL_LIMIT = Duration.ofSeconds(10);

    /** How long closing waits for a killed worker. A driver can keep it for a moment. */
    private static final long EXIT_SECONDS = 2;

    private static final Devices DEVICES = new Devices(new Worker(Map.of(), PATIENCE).closedAtExit());

    private final Map<String, String> environment;
    private final Duration patience;
    private final Duration kernelLimit;
    private final Lock oneJob = new ReentrantLock();
    private final Set<Process> processes = ConcurrentHashMap.newKeySet();
    private @Nullable CompletableFuture<WorkerProcess> current;
    private volatile List<DeviceListing> listed = List.of();
    private volatile boolean closed;

    /** {@code environment} is added to the worker's. */
    public Worker(Map<String, String> environment, Duration patience) {
        this(environment, patience, KERNEL_LIMIT);
    }

    Worker(Map<String, String> environment, Duration patience, Duration kernelLimit) {
        this.kernelLimit = kernelLimit;
        this.environment = environment;
        this.patience = patience;
    }

    /** This machine's devices. */
    public static Devices devices() {
        return DEVICES;
    }

    @Override
    public Inventory search() {
        try {
            Inventory inventory = await(warmProcess()).inventory();
            listed = inventory.devices();
            return inventory;
        } catch (DeviceException e) {
            return new Inventory(List.of(), List.of(e.clause()), true);
        }
    }

    @Override
    public <T> T perform(int device, DeviceJob<T> job, Progress progress) {
        try {
            oneJob.lockInterruptibly();
        } catch (InterruptedException e) {
            throw cancelled();
        }
        try {
            return await(warmProcess()).perform(device, listed.get(device).info(), job, kernelLimit, progress);
        } catch (CancellationException e) {
            warmProcess().isDone(); // someone who cancels is about to run something else
            throw e;
        } catch (DeviceException e) {
            throw closed ? new CancellationException() : e;
        } finally {
            oneJob.unlock();
        }
    }

    /** The workers that have been started and have not ended. */
    public List<ProcessHandle> processes() {
        return processes.stream()
                .filter(Process::isAlive)
                .map(Process::toHandle)
                .toList();
    }

    @Override
    public void close() {
        closed = true;
        processes.forEach(process -> process.destroyForcibly()
                .onExit()
                .completeOnTimeout(process, EXIT_SECONDS, TimeUnit.SECONDS)
                .join());
    }

    private Worker closedAtExit() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        return this;
    }

    /** It starts on a thread of its own, so that a cancelled wait neither blocks nor wastes the start. */
    private synchronized CompletableFuture<WorkerProcess> warmProcess() {
        if (closed) {
            throw new CancellationException();
        }
        if (current == null
                || current.isCompletedExceptionally()
                || (current.isDone() && !current.join().isAlive())) {
            processes.removeIf(process -> !process.isAlive());
            current = CompletableFuture.supplyAsync(
                    () -> new WorkerProcess(environment, patience, processes::add), start -> {
                        Thread starter = new Thread(start, "splitswap-worker-start");
                        starter.setDaemon(true);
                        starter.start();
                    });
        }
        return current;
    }

    private static WorkerProcess await(CompletableFuture<WorkerProcess> process) {
        try {
            return process.get();
        } catch (InterruptedException e) {
            throw cancelled();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof DeviceException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    private static CancellationException cancelled() {
        Thread.currentThread().interrupt();
        return new CancellationException();
    }
}
