package org.splitswap.perf;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.worker.Worker;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.opencl.OpenCl;

/** What the worker process costs on the preferred device. {@code docs/performance.md} has the command. */
public final class WorkerSpeed {
    private static final int ROUNDS = 7;

    private WorkerSpeed() {}

    public static void main(String[] arguments) {
        Runner apart = new Runner(Worker.devices());
        // The worker comes first. A loader may cut its list of drivers up in place, in the environment that a worker
        // inherits.
        DeviceInfo device =
                Worker.devices().listings().get(Worker.devices().preferred()).info();
        System.out.println(device.badge());
        OpenCl.Found found = OpenCl.search();
        Runner here = new Runner(new Devices(new Hardware.InThisProcess(found.devices(), found.problems())));

        boolean gpu = device.kind() == DeviceInfo.Kind.GPU;
        for (String yaml : List.of(
                gpu ? "{points: 10000000, frames: 200}" : "{points: 1000000, frames: 24}",
                "{points: 1000, frames: 1000}")) {
            Scenario scenario = ScenarioReader.parse("pipeline: " + yaml, Path.of("period"));
            long[] inWorker = new long[ROUNDS];
            long[] inProcess = new long[ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                inWorker[round] = periodNanos(apart, scenario);
                inProcess[round] = periodNanos(here, scenario);
            }
            System.out.printf(
                    "period of %s: %s in the worker, %s in this process%n", yaml, spread(inWorker), spread(inProcess));
        }
        System.out.println("from a cancel to the end of a short run: "
                + spread(LongStream.generate(() -> restartNanos(apart))
                        .limit(ROUNDS)
                        .toArray()));
    }

    private static long periodNanos(Runner runner, Scenario scenario) {
        return runner.run(scenario, DeviceChoice.AUTO, Progress.NONE)
                .timeline()
                .stats()
                .orElseThrow()
                .periodNanos();
    }

    /** The next run is a short one, and is timed to its end, so this is an upper bound. */
    private static long restartNanos(Runner runner) {
        AtomicLong cancelled = new AtomicLong();
        try {
            runner.run(
                    ScenarioReader.parse("pipeline: {points: 1000000, frames: 100000}", Path.of("long")),
                    DeviceChoice.AUTO,
                    (activity, share) -> {
                        if (share > 0) {
                            cancelled.set(System.nanoTime());
                            Thread.currentThread().interrupt();
                        }
                    });
        } catch (CancellationException e) {
            Thread.interrupted();
        }
        runner.run(
                ScenarioReader.parse("{pool: {size: 1M, min-block: 4K}, steps: [alloc A 4K]}", Path.of("next")),
                DeviceChoice.AUTO,
                Progress.NONE);
        return System.nanoTime() - cancelled.get();
    }

    private static String spread(long[] nanos) {
        long[] sorted = LongStream.of(nanos).sorted().toArray();
        return "%s (%s to %s)"
                .formatted(
                        Times.format(sorted[sorted.length / 2]),
                        Times.format(sorted[0]),
                        Times.format(sorted[sorted.length - 1]));
    }
}
