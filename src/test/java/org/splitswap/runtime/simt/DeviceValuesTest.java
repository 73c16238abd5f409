package org.splitswap.runtime.simt;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.run.engine.tasks.StandIns;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.device.opencl.OpenCl;
import org.splitswap.runtime.simt.device.BufferComparison;
import org.splitswap.runtime.simt.device.DeviceLaunch;

/** The interpreter must give the bytes of a real OpenCL compiler on the CPU, such as PoCL. {@code -Doracle.kernels} tries more. */
@Tag("slow")
class DeviceValuesTest {
    private static final int POINTS = 600;
    private Device device;

    @BeforeEach
    void open() {
        Backend first = TestDevices.OPENCL.backend();
        device = OpenCl.search().devices().stream()
                .filter(backend -> backend.info().kind() == DeviceInfo.Kind.CPU)
                .findFirst()
                .orElse(first)
                .open();
    }

    @AfterEach
    void close() {
        if (device != null) {
            device.close();
        }
    }

    @ParameterizedTest
    @EnumSource(KernelKind.class)
    void theKernelsOfAFrame(KernelKind kind) {
        List<ByteBuffer> results = BundledFrame.run(
                kind,
                POINTS,
                command -> BundledFrame.keep(command, requireSame(BundledFrame.launchOf(command, 64, 32, Map.of()))));
        assertThat(results)
                .doesNotContain(
                        ByteBuffer.allocate(POINTS * Integer.BYTES),
                        ByteBuffer.allocate(Picture.PIXELS * Integer.BYTES));
    }

    @Test
    void theStandInForATask() {
        BundledFrame.Bytes block = new BundledFrame.Bytes(90 * Integer.BYTES);
        new Random(1).nextBytes(block.memory().array());
        requireSame(BundledFrame.launchOf((Command.Launch) StandIns.launch(block, 25), 64, 32, Map.of()));
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("oracle.kernels", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aGeneratedKernel(int seed) {
        requireSame(SoundKernels.launch(seed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"maps", "grids", "groups", "structs"})
    void textbookKernels(String file) {
        List<Launch> launches = TestLaunches.textbook(file, 32);
        // The driver takes far longer to build a kernel than to run it.
        int stride = Integer.getInteger("oracle.kernels") == null ? 3 : 1;
        for (int i = 0; i < launches.size(); i += stride) {
            requireSame(launches.get(i));
        }
    }

    @Test
    void functionsThatNeedNotRoundExactlyComeClose() {
        for (Launch launch : TestLaunches.textbook("rounded", 32)) {
            assertThat(compare(launch, LaunchRunner.run(launch)).first())
                    .as(launch.kernel())
                    .isEmpty();
        }
    }

    private LaunchResult requireSame(Launch launch) {
        LaunchResult result = LaunchRunner.run(launch);
        BufferComparison comparison = compare(launch, result);
        assertThat(comparison.first()).as(launch.kernel()).isEmpty();
        assertThat(comparison.rounded())
                .as("floats of %s that differ in their last places", launch.kernel())
                .isZero();
        return result;
    }

    private BufferComparison compare(Launch launch, LaunchResult result) {
        assertThat(result.problems()).as(launch.kernel()).isEmpty();
        try (DeviceLaunch onDevice = new DeviceLaunch(launch, device)) {
            onDevice.run();
            BufferComparison comparison = BufferComparison.of(result.buffers(), onDevice.results());
            assertThat(comparison.compared()).isPositive();
            return comparison;
        }
    }
}
