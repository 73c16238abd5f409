package org.splitswap.run.scenario.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchArgument;

class FillReaderTest {
    private static Scenario scenario(String type, String argument) {
        return ScenarioReader.parse(
                "launch:\n  source: |\n    __kernel void k(__global " + type + " *a) {}\n  global: 1\n  args:\n    a: {"
                        + argument + "}",
                Path.of("fill.yaml"));
    }

    /** They must be the same once the scenario has been written and read again. */
    private static List<Number> numbers(String type, String argument) {
        Scenario read = scenario(type, argument);
        Launch launch = read.launch().orElseThrow().toLaunch();
        assertThat(ScenarioReader.parse(ScenarioWriter.write(read), Path.of("fill.yaml"))
                        .launch()
                        .orElseThrow()
                        .toLaunch())
                .isEqualTo(launch);
        return ((LaunchArgument.Buffer) launch.arguments().get(0)).cells().numbers();
    }

    @Test
    void aNumberFillsEveryCellAndBothBoundsAreDrawn() {
        assertThat(numbers("float2", "count: 2, fill: -1.5")).containsExactly(-1.5f, -1.5f, -1.5f, -1.5f);
        assertThat(numbers("int", "count: 200, fill: random, min: -2, max: 4, step: 3"))
                .extracting(Number::intValue)
                .containsOnly(-2, 1, 4);
        assertThat(numbers("float", "count: 200, fill: random, min: 0, max: 1, step: 0.1"))
                .extracting(Number::floatValue)
                .contains(0f)
                .anyMatch(value -> value > 0.99f)
                .allMatch(value -> value <= 1);
    }

    @Test
    void pointsAreLongitudesAndLatitudesInTurn() {
        List<Number> points = numbers("float2", "count: 100, fill: points");
        assertThat(IntStream.range(0, 100)
                        .mapToDouble(i -> Math.abs(points.get(2 * i).doubleValue()))
                        .max()
                        .orElseThrow())
                .isBetween(150.0, 180.0);
        assertThat(IntStream.range(0, 100)
                        .mapToDouble(i -> Math.abs(points.get(2 * i + 1).doubleValue()))
                        .max()
                        .orElseThrow())
                .isBetween(75.0, 90.0);
    }

    @Test
    void transposedHoldsTheSameNumbersColumnByColumn() {
        List<Number> rows = numbers("int", "count: 6, fill: random, seed: 4");
        assertThat(numbers("int", "count: 6, fill: random, seed: 4, transposed: 3"))
                .isEqualTo(IntStream.of(0, 3, 1, 4, 2, 5).mapToObj(rows::get).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
fill: random, min: 1 | needs both 'min' and 'max'
fill: random, min: 2, max: 1 | 'max' is less than 'min'
fill: random, min: 0, max: 9, step: 0 | more than 0
fill: random, transposed: 4 | no whole rows of 4
fill: 7, seed: 1 | needs 'fill: random'
fill: 256 | from 0 to 255
fill: 0.5 | whole numbers
""")
    void whatCannotBeMeantIsRefused(String keys, String reason) {
        assertThatThrownBy(() -> scenario("uchar", "count: 6, " + keys))
                .hasMessageStartingWith("fill.yaml:6: ")
                .hasMessageContaining(reason);
    }
}
