package org.splitswap.run.engine.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.OwnKernels;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.TestDevices;

/** Kernels that misbehave only beyond the points that the interpreter checks. They would upset a GPU, so only a CPU device gets them. */
@Tag("slow")
class KernelLimitTest {
    private static final String BEYOND = "labels[i] = 0; if (i == 25000) ";

    private final DeviceChoice cpu = DeviceChoice.parse("cpu");

    @BeforeEach
    void needsACpuDevice() {
        Assumptions.assumeTrue(TestDevices.OPENCL.backend().info().kind() == DeviceInfo.Kind.CPU);
    }

    @Test
    void aCrashIsContainedAndTheNextRunWorks() {
        try (Worker worker = new Worker(Map.of(), Duration.ofMinutes(2), Duration.ofMinutes(2))) {
            Runner runner = new Runner(new Devices(worker));

            assertThatThrownBy(() -> runner.run(scenario(BEYOND + "labels[(long) i << 28] = 1;"), cpu, Progress.NONE))
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContaining("crashed while it ran the kernel, which probably reaches outside a buffer");
            Run next = runner.run(scenario("labels[i] = points[i].y > 0;"), cpu, Progress.NONE);
            assertThat(next.device().isMeasured()).isTrue();
            assertThat(next.map().orElseThrow().wrongLabels()).isZero();
        }
    }

    @Test
    void anEndlessKernelIsStoppedAndTheNextRunWorks() {
        try (Worker worker = new Worker(Map.of(), Duration.ofMinutes(2), Duration.ofSeconds(3))) {
            Runner runner = new Runner(new Devices(worker));

            assertThatThrownBy(
                            () -> runner.run(scenario(BEYOND + "for (;;) atomic_inc(labels + i);"), cpu, Progress.NONE))
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContaining("after 3 s, the limit for one launch");
            assertThat(runner.run(Runs.scenario("pipeline: {points: 2000, frames: 2}"), cpu, Progress.NONE)
                            .device()
                            .isMeasured())
                    .isTrue();
        }
    }

    private static Scenario scenario(String body) {
        return Runs.scenario(OwnKernels.pipeline(OwnKernels.guarded(body), "points: 30000", "frames: 1"));
    }
}
