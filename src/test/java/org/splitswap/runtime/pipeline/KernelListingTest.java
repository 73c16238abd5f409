package org.splitswap.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.device.TestDevices;

class KernelListingTest {
    @ParameterizedTest
    @Tag("slow")
    @ValueSource(strings = {"kernel: grid", "kernel: polygons, readback: false"})
    void theModelListsTheArgumentsAndSizesThatADeviceGets(String keys) {
        String yaml = "pipeline: {points: 70001, frames: 1, " + keys + "}";
        assertThat(launches(Runs.modelled(yaml))).isEqualTo(launches(Runs.on(TestDevices.OPENCL, yaml)));
    }

    @Test
    void theSizesAreForAllThePointsAndNotForTheSample() {
        assertThat(launches(Runs.modelled("pipeline: {points: 3000000, frames: 1}")))
                .anyMatch(fact -> fact.contains("= 3000000"))
                .contains("Work sizes: global 1,500,032, local 128");
    }

    private static List<String> launches(Run run) {
        return run.map().orElseThrow().kernels().stream()
                .flatMap(kernel -> kernel.facts().stream().limit(2))
                .toList();
    }
}
