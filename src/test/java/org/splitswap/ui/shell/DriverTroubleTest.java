package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.engine.worker.BrokenDriver;
import org.splitswap.run.engine.worker.Worker;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.ui.Home;
import org.testfx.util.WaitForAsyncUtils;

/** The real window, with a real worker behind it. */
@Tag("slow")
class DriverTroubleTest {
    private static final Home NO_HOME = new Home(Optional.empty(), warning -> {});
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    @Test
    void aDriverThatCrashesOnLoadingLeavesTheScenarioOneClickFromTheModel() throws Exception {
        try (Worker worker = new Worker(BrokenDriver.CRASHES.installIn(folder), PATIENCE);
                WindowRobot user =
                        new WindowRobot("stallings", NO_HOME, new Devices(worker), DeviceChoice.parse("gpu"))) {
            assertThat(user.text("#notice")).isEqualTo("An OpenCL driver crashed while it was loading.");
            assertThat(user.text("#no-run")).isEqualTo("There is no run to show yet.");
            user.clickOn("Run it on the model");
            user.awaitRest().type(KeyCode.PAGE_DOWN);
            assertThat(user.text("#place")).startsWith("Step 2 of");
            assertThat(user.workbench.scenario()).isEqualTo(Examples.load("stallings"));
        }
    }

    @Test
    void aWorkerThatIsKilledInMidRunDoesTheSame() throws Exception {
        Scenario mine = Runs.scenario(
                "{title: Mine, tasks: [{name: a, time: 1ms}, {name: b, device: gpu, time: 5s, after: a}]}");
        try (Worker worker = new Worker(Map.of(), PATIENCE);
                WindowRobot user = onRealDevice(worker)) {
            user.interact(() -> user.workbench.open(mine));
            awaitActivity(user, "Running tasks");
            worker.processes().forEach(ProcessHandle::destroyForcibly);
            assertThat(user.text("#notice")).contains("stopped in mid-run");
            assertThat(user.workbench.playback().run().orElseThrow().scenario()).isEqualTo(Examples.load("stallings"));
            user.clickOn("Run it on the model");
            assertThat(user.text("#badge")).isEqualTo("modelled");
            assertThat(user.workbench.playback().run().orElseThrow().scenario()).isEqualTo(mine);
        }
    }

    @Test
    void escapeDuringALongKernelEndsItsProcessAndTheNextRunIsMeasured() throws Exception {
        Assumptions.assumeTrue(TestDevices.OPENCL.backend().info().kind() == DeviceInfo.Kind.CPU, "a GPU is too quick");
        try (Worker worker = new Worker(Map.of(), PATIENCE);
                WindowRobot user = onRealDevice(worker)) {
            ProcessHandle busy = worker.processes().get(0);
            user.interact(() -> user.workbench.open(
                    Runs.scenario("pipeline: {kernel: polygons-brute, points: 20000000, frames: 50}")));
            awaitActivity(user, "Warming up");
            user.type(KeyCode.ESCAPE);
            assertThat(user.text("#notice")).isEqualTo("The run was cancelled.");
            assertThat(user.workbench.scenario()).isEqualTo(Examples.load("stallings"));

            user.interact(() -> user.workbench.open(Runs.scenario("pipeline: {points: 500, frames: 2}")));
            assertThat(user.text("#badge")).startsWith("measured on");
            assertThat(busy.isAlive()).isFalse();
        }
    }

    private static WindowRobot onRealDevice(Worker worker) throws TimeoutException {
        return new WindowRobot(
                "stallings", NO_HOME, new Devices(worker), DeviceChoice.parse(TestDevices.OPENCL.option()));
    }

    private static void awaitActivity(WindowRobot user, String words) throws TimeoutException {
        WaitForAsyncUtils.waitFor(
                60,
                TimeUnit.SECONDS,
                () -> WaitForAsyncUtils.asyncFx(() -> user.workbench
                                .activity()
                                .get()
                                .filter(now -> now.words().equals(words))
                                .isPresent())
                        .get());
    }
}
