package org.splitswap.runtime.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.exec.TaskEvent;

/** How a GPU is waited for, tried on whatever device there is. */
class PolledJobsTest {
    @Test
    void aPolledDeviceRunsALoopOfManyQueuesWithTheRightLabels() {
        TestDevices.OPENCL.backend();
        int before = Context.UNRELEASED.get();
        OpenCl.Found found = OpenCl.search(device -> true);
        Run run = new Runner(new Devices(new Hardware.InThisProcess(found.devices(), found.problems())))
                .run(
                        Runs.scenario(
                                "pipeline: {kernel: grid, points: 4000, frames: 3, chunks: 4, program: stage-by-stage}"),
                        DeviceChoice.parse(TestDevices.OPENCL.option()),
                        Progress.NONE);

        assertThat(Runs.events(run, TaskEvent.Finish.class)).hasSize(3 * (3 * 4 + 1));
        assertThat(run.map().orElseThrow().checkedLabels()).isEqualTo(3 * 4000);
        assertThat(run.map().orElseThrow().wrongLabels()).isZero();
        assertThat(Context.UNRELEASED).hasValue(before);
    }
}
