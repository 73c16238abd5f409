package org.splitswap.runtime.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.TestDevices;

/** {@code -Dleak.runs=1000} runs it for longer. */
@Timeout(value = 20, unit = TimeUnit.MINUTES)
@Tag("slow")
class LeakTest {
    private static final List<String> SCENARIOS = List.of(
            "pipeline: {kernel: grid, points: 2000, frames: 100000, buffers: pool-per-frame}",
            "tasks: [{name: a, time: 20ms, memory: 1M}, {name: b, cluster: {kernel: grid, points: 2000}, after: a}, {name: c, device: gpu, time: 300ms, after: b}]");

    @Test
    void runsThatAreCancelledAtAnyMomentLeaveNoObjectAndNoThread() throws InterruptedException {
        DeviceChoice device = DeviceChoice.parse(TestDevices.OPENCL.option());
        Devices devices = Runs.inThisProcess();
        int objectsBefore = Context.UNRELEASED.get();
        Set<Thread> threadsBefore = ourThreads();
        Random random = new Random(3);
        Queue<RuntimeException> endings = new ConcurrentLinkedQueue<>();
        for (int run = 0; run < Integer.getInteger("leak.runs", 20); run++) {
            Scenario scenario = Runs.scenario(SCENARIOS.get(run % 2));
            Thread coordinator = new Thread(() -> {
                try {
                    new Runner(devices).run(scenario, device, Progress.NONE);
                } catch (RuntimeException e) {
                    endings.add(e);
                }
            });
            coordinator.start();
            coordinator.join(1 + random.nextInt(200));
            coordinator.interrupt();
            coordinator.join();
        }
        assertThat(endings).isNotEmpty().allMatch(CancellationException.class::isInstance);
        assertThat(Context.UNRELEASED).hasValue(objectsBefore);
        for (Thread thread : ourThreads()) {
            if (!threadsBefore.contains(thread)) {
                thread.join(10_000); // it has been told to end
            }
        }
        assertThat(ourThreads()).isSubsetOf(threadsBefore);
    }

    private static Set<Thread> ourThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("splitswap-"))
                .collect(Collectors.toSet());
    }
}
