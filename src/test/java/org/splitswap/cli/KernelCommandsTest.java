package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.cli.Outcome.splitswap;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.run.bench.KernelPair;
import org.splitswap.run.engine.OwnKernels;
import org.splitswap.runtime.device.TestDevices;

@Tag("slow")
class KernelCommandsTest {
    @TempDir
    Path folder;

    @Test
    void aPlaceOnTheMapIsSteppedIntoFromASavedRunAndExported() throws IOException {
        Path scenario = Files.writeString(folder.resolve("few.yaml"), "pipeline: {points: 3000, frames: 2}");
        Path saved = folder.resolve("few.splitswap");
        splitswap("run", scenario, "--device", "model", "--save", saved).ok();

        Outcome inside = splitswap("run", saved, "--step-into", "1", "--point", "77.2,28.6", "--json");
        assertThat(inside.json().at("/launch/kernel").asText()).isEqualTo("polygons");
        assertThat(inside.json().at("/launch/problems")).isEmpty();
        assertThat(inside.err()).contains("in India");

        Path figure = folder.resolve("inside.svg");
        splitswap("export", saved, "--point", "7", "-o", figure).ok();
        assertThat(figure).content().contains("test_candidates");
        assertThat(splitswap("run", saved, "--point", "1,000").refusal()).contains("could be an index or a place");
        assertThat(splitswap("run", saved, "--step-into", "0.1").refusal()).contains("frame 0 has no part 1");
    }

    @Test
    void theReportHasTheOwnKernelAndTheDevicesOutcome() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("own.yaml"),
                OwnKernels.pipeline(OwnKernels.text("labels[i] = 4;"), "points: 100", "frames: 1"));
        JsonNode kernel =
                splitswap("run", scenario, "--device", "model", "--json").json().path("kernel");
        assertThat(kernel.at("/problems/0/kind").asText()).isEqualTo("out-of-bounds");
        assertThat(kernel.path("labels").toString()).isEqualTo("[{\"label\":4,\"points\":100}]");
        assertThat(kernel.path("timing").asText()).isEqualTo("modelled");

        JsonNode device = splitswap("run", "reduction", "--device", TestDevices.OPENCL.option(), "--json")
                .json()
                .at("/launch/device");
        assertThat(device.path("outcome").asText()).isEqualTo("ran");
        assertThat(device.path("compared").asLong()).isPositive();
        assertThat(device.path("differing").asText()).isEqualTo("0");
    }

    @Test
    void eachExercisesPairIsTimedAndGivesTheSame() throws IOException {
        assertThat(splitswap("bench", "--exercises", "--device", "model").refusal())
                .contains("not measurements");
        JsonNode bench = splitswap(
                        "bench", "--exercises", "--points", "1", "--json", "--device", TestDevices.OPENCL.option())
                .json();

        assertThat(bench.path("exercises")).hasSize(KernelPair.values().length).allSatisfy(pair -> {
            assertThat(pair.path("differing").asText()).isEqualTo("0");
            assertThat(pair.path("ratio").asDouble())
                    .isEqualTo(pair.path("starterNanos").asDouble()
                            / pair.path("solutionNanos").asDouble());
        });
    }
}
