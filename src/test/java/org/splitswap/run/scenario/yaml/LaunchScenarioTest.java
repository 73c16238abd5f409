package org.splitswap.run.scenario.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.LaunchSizes;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchArgument;

class LaunchScenarioTest {
    private static final String ADD =
            "__kernel void add(__global const int *in, __global float2 *out, __local int *near, uchar n) {\n    out[get_global_id(0)].x = in[0] + n;\n}\n";
    private static final String GOOD = """
        launch:
          source: add.cl
          global: 8
          args:
            in: {count: 8, fill: index}
            out: {count: 8}
            near: {count: 4}
            n: 3
        """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheKernel() throws IOException {
        Files.writeString(folder.resolve("add.cl"), ADD);
    }

    @Test
    void theTypesComeFromTheSignature() {
        Launch launch = read(GOOD.replace("out: {count: 8}", "out: [[1, 2.5], {x: 3, y: 4}]"))
                .launch()
                .orElseThrow()
                .toLaunch();

        assertThat(launch.kernel()).isEqualTo("add");
        assertThat(launch.range()).isEqualTo(new KernelLaunch.Range(1, 8, 1, 8, 1, 32));
        assertThat(launch.arguments().subList(0, 2))
                .map(argument -> ((LaunchArgument.Buffer) argument).cells().toString())
                .containsExactly("int [0, 1, 2, 3, 4, 5, 6, 7]", "float2 [1.0, 2.5, 3.0, 4.0]");
        assertThat(((LaunchArgument.Local) launch.arguments().get(2)).count()).isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1000     | [50]
        1024     | [64]
        13       | [13]
        1031     | [1]
        [32, 12] | [8, 6]
        """)
    void aWorkGroupThatIsLeftOutDividesTheLaunch(String global, String local) {
        assertThat(LaunchSizes.local(read(GOOD.replace("global: 8", "global: " + global))
                        .launch()
                        .orElseThrow()
                        .range()))
                .hasToString(local);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        global: 8        | global: 8x8                  | 3 | write two dimensions in square brackets: [8, 8]
        global: 8        | global: [2, 2, 2]            | 3 | one size or, for two dimensions, two
        global: 8        | global: [65536, 65536]       | 3 | past the limit of 67,108,864
        global: 8        | global: 10;  local: 4        | 4 | round it up to 12
        global: 8        | global: [8, 8];  local: 4    | 4 | 'local' must have as many
        global: 8        | global: 4096;  local: 2048   | 4 | past the limit of 1,024
        global: 8        | global: 8;  warp: 65         | 4 | 64
        global: 8        | global: 8;  group: 1         | 4 | there is no work-group 1
        global: 8        | global: 8;  kernel: ad       | 4 | did you mean 'add'?
        add.cl           | sum.cl                       | 2 | sum.cl
        add.cl           | add                          | 2 | did you mean the file 'add.cl'?
        n: 3             | n: 256                       | 8 | from 0 to 255, and not 256
        n: 3             | n: 1,5                       | 8 | write a decimal point
        n: 3             | n: {count: 3}                | 8 | no buffer
        n: 3             | m: 3                         | 8 | 'm'
        out: {count: 8}  | out: 8                       | 6 | is a buffer; give its length
        out: {count: 8}  | out: [1,000]                 | 6 | no comma in thousands
        out: {count: 8}  | out: [1, 2, 3]               | 6 | does not divide
        out: {count: 8}  | out: {count: 10000000}       | 6 | past the limit of 64M
        fill: index      | fill: indx                   | 5 | index
        near: {count: 4} | near: [1, 2]                 | 7 | local memory, which starts with no values
        launch:          | pool: {size: 1M};launch:     | 1 | a 'launch' or 'pool', not both
        """)
    void aMistakeIsNamedWithItsLine(String good, String bad, int line, String message) {
        assertThatThrownBy(() -> read(GOOD.replace(good, bad.replace(';', '\n'))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("s.yaml:" + line + ":", message);
    }

    @Test
    void aMistakeInTheKernelHasItsLineInWhicheverFileHoldsIt() throws IOException {
        String broken = ADD.replace("+ n;", "+ m;");
        assertThatThrownBy(() -> read(inline(broken)))
                .hasMessageContainingAll("s.yaml:4:", "line 2, column 39 of the kernel");
        Files.writeString(folder.resolve("add.cl"), broken);
        assertThatThrownBy(() -> read(GOOD)).hasMessageContaining("add.cl:2:39");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "global: 8",
                "global: [4, 6];  local: [2, 3];  warp: 4;  group: [1, 1]",
                "global: 8;  local: 4;  group: 0",
                "global: 8;  local: 2;  item: 5;  only-group: true;  kernel: add;  define: {TILE: 8}"
            })
    void itIsWrittenAsItWasRead(String keys) {
        for (String text : List.of(
                GOOD,
                inline(ADD),
                GOOD.replace("out: {count: 8}", "out: [[nan, -inf], [1e-9, -0.0]]")
                        .replace("index", "random, seed: 4"))) {
            Scenario scenario = read(text.replace("global: 8", keys.replace(';', '\n')));
            assertThat(read(ScenarioWriter.writeFor(folder.resolve("s.yaml"), scenario)))
                    .isEqualTo(scenario);
        }
    }

    @Test
    void aKernelsFileAloneGetsASmallLaunchAndSaysSo() throws IOException {
        Path file = Files.writeString(folder.resolve("saved on Windows.CL"), "\uFEFF" + ADD.replace("\n", "\r\n"));
        Scenario scenario = Scenarios.open(file, OptionalLong.empty(), Progress.NONE);

        assertThat(scenario.launch().orElseThrow().source().text()).isEqualTo(ADD);
        assertThat(scenario.notes())
                .singleElement()
                .asString()
                .contains("a guess", "global: 64", "in: {count: 64, fill: index}", "out: {count: 64}", "n: 64");
        assertThat(scenario.withLaunch(read(GOOD).launch().orElseThrow()).notes())
                .isEmpty();
    }

    private static String inline(String kernel) {
        return GOOD.replace("add.cl\n", "|\n" + kernel.indent(4));
    }

    private Scenario read(String text) {
        return ScenarioReader.parse(text, folder.resolve("s.yaml"));
    }
}
