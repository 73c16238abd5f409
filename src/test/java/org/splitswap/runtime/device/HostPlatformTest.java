package org.splitswap.runtime.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.geo.Atlas;

class HostPlatformTest {
    @Test
    void windowsGetsAFinerTimerAndWakesEarlyByMoreThanItsTick() {
        assertThat(Stream.of("Windows 11", "Linux", "Mac OS X").map(HostTimer::ticksCoarsely))
                .containsExactly(true, false, false);
        assertThat(HostTimer.awakeNanos("Windows 10")).isGreaterThan(Times.MILLISECOND);
        assertThat(HostTimer.awakeNanos("Linux")).isLessThan(Times.MILLISECOND);
    }

    @Test
    void aWaitNeverEndsEarly() throws InterruptedException {
        long start = System.nanoTime();
        HostTimer.waitFor(Times.MILLISECOND);
        assertThat(new SpinningQueue<String>(0).poll(1, TimeUnit.MILLISECONDS)).isNull();
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(2 * Times.MILLISECOND);
    }

    @Test
    void eachPieceOfALongKernelIsFlushedByItselfAndAnOrdinaryJobOnce() {
        try (Device device = TestDevices.MODEL.open()) {
            Buffer any = device.allocate(Sizes.K);
            Labeller.Buffers buffers = new Labeller.Buffers(any, any, any, any);
            List<Command> pieces = KernelKind.POLYGONS_BRUTE.on(Atlas.world()).commands(buffers, 1_000_000, Pan.NONE);
            List<List<Command>> batches = new Job(pieces, 0).batches();
            assertThat(batches)
                    .hasSizeGreaterThan(1)
                    .allSatisfy(batch -> assertThat(batch)
                            .filteredOn(command -> command instanceof Command.Launch launch
                                    && launch.kernel().function().equals("polygons_brute"))
                            .hasSize(1));
            assertThat(batches.stream().flatMap(List::stream)).containsExactlyElementsOf(pieces);
            assertThat(new Job(KernelKind.POLYGONS.on(Atlas.world()).commands(buffers, 1_000_000, Pan.NONE), 0)
                            .batches())
                    .hasSize(1);
        }
    }
}
