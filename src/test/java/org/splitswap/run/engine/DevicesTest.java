package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitswap.base.Sizes.G;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.DeviceListing;

class DevicesTest {
    private static final Scenario TEXTBOOK = Examples.load("stallings");

    private final Devices devices = new Devices(new Hardware.InThisProcess(
            List.of(broken("Chip", DeviceInfo.Kind.CPU), broken("Card", DeviceInfo.Kind.GPU)), List.of()));

    private static Backend broken(String name, DeviceInfo.Kind kind) {
        return new Backend(new DeviceInfo(name, kind, 4 * G, G, 512), () -> {
            throw new DeviceException(name + " failed to start (CL_OUT_OF_RESOURCES)");
        });
    }

    @Test
    void autoPrefersAGpuOnALaterPlatformAndFallsBackWhenItIsBroken() {
        Run run = new Runner(devices).run(TEXTBOOK, DeviceChoice.AUTO, Progress.NONE);

        assertThat(run.device().badge()).isEqualTo("modelled");
        assertThat(run.notes()).containsExactly("Card failed to start (CL_OUT_OF_RESOURCES), so this run is modelled.");
    }

    @Test
    void aMissingDriverGetsOneSentenceAndTheModel() {
        assertThat(new Runner(Runs.NO_OPENCL)
                        .run(TEXTBOOK, DeviceChoice.AUTO, Progress.NONE)
                        .notes())
                .containsExactly("No OpenCL library could be loaded, so this run is modelled.");
    }

    @Test
    void aNamedDeviceIsNeverReplaced() {
        assertThatThrownBy(() -> new Runner(devices).run(TEXTBOOK, DeviceChoice.parse("0"), Progress.NONE))
                .hasMessageStartingWith("Chip failed");
        assertThatThrownBy(() -> new Runner(Runs.NO_OPENCL).run(TEXTBOOK, DeviceChoice.parse("GPU"), Progress.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no OpenCL device 'gpu'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {pool: {size: 256}, steps: [alloc A 5]} | blocks of 8 B and the device aligns sub-buffers to 512 B
            {pool: {size: 8G}, steps: [alloc A 1M]} | needs 8G of memory and the device has 4G
            {pool: {size: 4G, max-block: 2G}, steps: []} | a buffer of 2G and the device's largest is 1G
            pipeline: {points: 9, stage-times: {upload: 1ms, compute: 1ms, readback: 1ms, render: 1ms}} | fixes its stage times
            """)
    void whatADeviceCannotRunIsModelledByAutoAndRefusedByName(String yaml, String why) {
        Runner runner = new Runner(devices);
        assertThat(runner.run(Runs.scenario(yaml), DeviceChoice.AUTO, Progress.NONE)
                        .notes())
                .singleElement()
                .asString()
                .contains(why);
        assertThatThrownBy(() -> runner.run(Runs.scenario(yaml), DeviceChoice.parse("gpu"), Progress.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(why);
    }

    @Test
    void stagingCountsWhereTheDeviceSharesTheHostsMemory() {
        Scenario large = Runs.scenario("pipeline: {points: 10000000, kernel: grid, frames: 1}");
        DeviceInfo info = new DeviceInfo("Built-in", DeviceInfo.Kind.GPU, 600 * Sizes.M, G, 128);
        Requirements requirements = Requirements.load(large, spec -> spec.load(Progress.NONE, note -> {}));
        assertThat(requirements.obstacle(new DeviceListing(info, false, false))).isEmpty();
        assertThat(requirements.obstacle(new DeviceListing(info, false, true)))
                .hasValueSatisfying(why -> assertThat(why).contains("of memory and the device has 600M"));
    }

    @Test
    void pageableStagingPastTheHeapIsRefusedWithWhatItNeeds() {
        Requirements requirements = Requirements.load(
                Runs.scenario("pipeline: {points: 40000000, kernel: grid, sets: 8, pinned: false}"),
                spec -> spec.load(Progress.NONE, note -> {}));
        assertThat(requirements.heapObstacle(G))
                .contains("its pageable staging needs 1.49G of Java heap and there is 1G (start Java with -Xmx2g)");
        assertThat(requirements.heapObstacle(2 * G)).isEmpty();
    }
}
