package org.splitswap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitswap.cli.Outcome.splitswap;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.Inputs;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.TestDevices;

@Tag("slow")
class LimitsTest {
    @TempDir
    Path folder;

    static Stream<Arguments> tooMuch() {
        String laughs = IntStream.range(1, 12)
                .mapToObj(n -> "a%d: &a%d [%s]".formatted(n, n, ("*a" + (n - 1) + ",").repeat(9)))
                .collect(Collectors.joining("\n", "a0: &a0 [x]\n", ""));
        return Stream.of(
                Arguments.of(
                        "s.yaml",
                        "pool: {size: 1M}\nsteps: [1000001 x alloc p 1]",
                        "limit of 1,000,000 pool operations"),
                Arguments.of(
                        "s.yaml",
                        "tasks:\n" + "- a\n".repeat(100_001) + "- [never read",
                        "s.yaml:100002: this is past the limit of 100,000 tasks"),
                Arguments.of("s.yaml", "title: " + "x".repeat(300_000), "one value or comment is past the limit"),
                Arguments.of("s.yaml", "steps: " + "[".repeat(10_000), "nested too deeply"),
                Arguments.of("s.yaml", laughs, "aliases"),
                Arguments.of(
                        "l.md",
                        "# T\n## P\n```page\nscenario: stallings\n```\n" + ">".repeat(50_000) + " x",
                        "nested too deeply"),
                Arguments.of("t.json", "{\"a\": " + "[".repeat(10_000), "nesting depth"),
                Arguments.of(
                        "t.rep", "1\n1000001\na 0 1\n", "t.rep:3: it is past the limit of 1,000,000 pool operations"),
                Arguments.of("t.rep", "a 0 1099511627777\n", "limit of 1T"),
                Arguments.of("t.rep", "1".repeat(300_000), "one line is past the limit"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("tooMuch")
    void whatIsPastALimitIsRefusedByName(String name, String content, String message) throws IOException {
        assertThat(splitswap("run", Files.writeString(folder.resolve(name), content), "--device", "model")
                        .refusal())
                .contains(message);
    }

    @Test
    void aFileIsMeasuredAsItUnpacks() throws IOException {
        Path bomb = folder.resolve("bomb.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(bomb))) {
            out.write(new byte[4 << 20]);
        }
        try (InputStream in = Inputs.open(bomb, Sizes.M, Progress.NONE)) {
            assertThatThrownBy(in::readAllBytes).hasMessageContaining("unpacked, it is past the limit of 1M");
        }
    }

    @Test
    void theBenchmarkMeasuresADeviceAndNeverTheModel() throws IOException {
        assertThat(splitswap("bench", "--device", "model").refusal()).contains("not measurements");
        JsonNode bench = splitswap("bench", "--points", "1001", "--json", "--device", TestDevices.OPENCL.option())
                .json();
        assertThat(bench.path("ratios").fieldNames())
                .toIterable()
                .containsExactly(
                        "kernelOverGridUniform",
                        "kernelOverGridCities",
                        "periodOverTransfers",
                        "serialOverDouble",
                        "jtsOverFrame",
                        "driverOverPool",
                        "driverOverWarmPool",
                        "residentOverKernel",
                        "jtsOverResident",
                        "chunkedOverTransfers");
        assertThat(bench.at("/ratios/jtsOverFrame").asDouble())
                .isEqualTo(bench.at("/nanos/jts").asDouble()
                        / bench.at("/nanos/periodTwoSets").asDouble());
        assertThat(List.of(
                        bench.path("wrongLabels").asLong(),
                        bench.path("labelsUnlikeJts").asLong()))
                .containsOnly(0L);
    }
}
