package org.splitswap.runtime.pipeline.map;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.CityPoints;

class FrameLogTest {
    /** The observed labels of so many frames of 20,000 points fill 64M. */
    private static final int ROOM = 838;

    private final Sample sample =
            new Sample(new Workload(new CityPoints(20_000), Atlas.world(), KernelKind.GRID.on(Atlas.world())), true);

    @Test
    void tornFramesKeepTheirLabelsWhenRoomRunsOut() {
        FrameLog log = new FrameLog(sample, 5000);
        IntStream.range(0, 1000).forEach(frame -> log.add(result(frame), frame == 3));

        assertThat(observed(log)).hasSize(ROOM).startsWith(3, 1001 - ROOM);
    }

    @Test
    void aForgottenFrameGivesItsRoomBack() {
        FrameLog log = new FrameLog(sample, 10);
        IntStream.range(0, 1000).forEach(frame -> log.add(result(frame), true));

        assertThat(observed(log)).isEqualTo(IntStream.range(990, 1000).boxed().toList());
    }

    private static FrameResult result(int frame) {
        return new FrameResult(frame, Pan.NONE, List.of(), Optional.of(IntBuffer.allocate(0)));
    }

    private static List<Integer> observed(FrameLog log) {
        return log.from(0).values().stream()
                .filter(result -> result.observed().isPresent())
                .map(FrameResult::frame)
                .toList();
    }
}
