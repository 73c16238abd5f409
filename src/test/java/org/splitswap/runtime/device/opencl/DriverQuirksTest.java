package org.splitswap.runtime.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.CL;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.DeviceListing;
import org.splitswap.runtime.device.TestDevices;

/** Drivers that cannot be run here, by what they report. */
class DriverQuirksTest {
    private static final Device.Submission JOB = new Device.Submission() {};

    private final JobTimes times = new JobTimes(
            "Card", new DeviceClock(new DeviceClock.Bracket(0, 0, 0), new DeviceClock.Bracket(1000, 1000, 1000)));

    @Test
    void onlyTheGpuBitMakesAGpu() {
        assertThat(report("NVIDIA CUDA", CL.CL_DEVICE_TYPE_GPU | CL.CL_DEVICE_TYPE_DEFAULT, false)
                        .kind())
                .isEqualTo(DeviceInfo.Kind.GPU);
        assertThat(report("Oclgrind", CL.CL_DEVICE_TYPE_ALL, false).kind()).isEqualTo(DeviceInfo.Kind.CPU);
        assertThat(report("Intel(R) FPGA Emulation Platform", CL.CL_DEVICE_TYPE_ACCELERATOR, false)
                        .problem(false))
                .contains("Chip is neither a GPU nor a CPU");
        assertThat(report("Intel(R) OpenCL", CL.CL_DEVICE_TYPE_CPU, false).problem(false))
                .isEmpty();
    }

    @Test
    void aTranslationLayerComesAfterEveryDriverAndBeforeTheModel() {
        DeviceListing layer = listing("OpenCLOn12", CL.CL_DEVICE_TYPE_GPU, false);
        DeviceListing cpu = listing("Intel(R) OpenCL", CL.CL_DEVICE_TYPE_CPU, false);
        DeviceListing gpu = listing("Intel(R) OpenCL Graphics", CL.CL_DEVICE_TYPE_GPU, true);
        DeviceListing model = TestDevices.MODEL.backend().listing();
        assertThat(Stream.of(model, layer, cpu, gpu).sorted(DeviceListing.PREFERENCE))
                .containsExactly(gpu, cpu, layer, model);
        assertThat(Stream.of(layer, cpu, gpu).map(DeviceListing::sharesHostMemory))
                .containsExactly(false, true, true);
    }

    @Test
    void aFewReversedJobsAreTimedByTheHostWithANote() {
        assertThat(times.completion(JOB, stamps(2100, 2500))).isEqualTo(new Device.Completion(JOB, 2100, 2500));
        assertThat(times.notes()).isEmpty();
        for (int job = 0; job < 3; job++) {
            assertThat(times.completion(JOB, stamps(2500, 2100))).isEqualTo(new Device.Completion(JOB, 2010, 2600));
        }
        assertThat(times.notes())
                .containsExactly(
                        "The driver gave an end before the start for 3 jobs, which the host's clock timed instead.");
        assertThatThrownBy(() -> times.completion(JOB, stamps(2500, 2100)))
                .isInstanceOf(DeviceException.class)
                .hasMessageStartingWith("Card keeps saying");
    }

    @Test
    void aLongRunMayHaveOneReversedJobInAHundred() {
        IntStream.range(0, 2000)
                .forEach(job -> times.completion(JOB, job % 100 == 0 ? stamps(2500, 0) : stamps(2100, 2500)));
        assertThat(times.notes()).singleElement().asString().contains("20 jobs");
    }

    @Test
    void applesRateIsExactHoweverTheHostWasHeldUp() {
        DeviceClock.Bracket early = DeviceClock.Bracket.narrowest(List.of(
                new DeviceClock.Bracket(0, 10, 2_200_000), new DeviceClock.Bracket(2_400_000, 57_601, 2_430_000)));
        assertThat(early.hostBefore()).isEqualTo(2_400_000);
        DeviceClock clock = new DeviceClock(early, new DeviceClock.Bracket(7_400_000, 177_601, 9_600_000));
        assertThat(clock.toHost(24_177_601) - clock.toHost(177_601)).isEqualTo(Times.SECOND);
    }

    @Test
    void theClocksAreAlignedAgainOnceAMillisecondHasPassed() {
        long later = 2600 + Times.MILLISECOND;
        Supplier<DeviceClock.Bracket> drifted = () -> new DeviceClock.Bracket(2500, 2000, 2510);

        assertThat(Stream.of(
                                stamps(2100, 2200),
                                new JobTimes.Stamps(drifted, 2100, 2200, later - 1),
                                new JobTimes.Stamps(drifted, 2100, 2200, later))
                        .map(job -> times.completion(JOB, job).startNanos()))
                .containsExactly(2100L, 2100L, 2600L);
    }

    private static JobTimes.Stamps stamps(long start, long end) {
        return new JobTimes.Stamps(() -> new DeviceClock.Bracket(1990, 2000, 2010), start, end, 2600);
    }

    private static DeviceReport report(String platform, long type, boolean unifiedMemory) {
        return new DeviceReport(platform, "Chip", "OpenCL 3.0", type, true, true, unifiedMemory);
    }

    private static DeviceListing listing(String platform, long type, boolean unifiedMemory) {
        return report(platform, type, unifiedMemory).listing(Sizes.G, Sizes.G, 128);
    }
}
