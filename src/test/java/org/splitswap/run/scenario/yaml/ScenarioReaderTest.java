package org.splitswap.run.scenario.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.base.BadInputException;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.StepEdit;
import org.splitswap.runtime.memory.PoolLayout;

class ScenarioReaderTest {
    @Test
    void aFileAsPeopleTypeItEqualsACleanOne(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("a.yaml");
        Scenario clean = ScenarioReader.parse(
                "{title: T, pool: {size: 1536K}, steps: [alloc A 100K, free A], pipeline: {points: 1000000, pan: false}}",
                file);
        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
            Files.writeString(file, """
                    \uFEFFTitle: T\r
                    POOL:\r
                      Size:\u00a01,5 MB  \r
                    Steps:\r
                    - ALLOC  A   100 kb\r
                    - Free A\r
                    Pipeline:\r
                      points: 1,000,000\r
                      Kernel: Polygons\r
                      pan: No""", charset);
            assertThat(ScenarioReader.read(file)).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pipeline:/  set: 2 | 2: unknown key 'set'; did you mean 'sets'?
            pipeline:/  sets: 17 | 2: 17 is past the limit of 16 buffer sets
            pipeline:/  points: 50_000_001 | 2: 50_000_001 is past the limit of 50,000,000 points
            pipeline:/  sets: 2/  sets: 3 | 3: 'sets' is given twice
            pipeline: {points: 1,000,000} | 1: inside braces a comma ends a value
            pipeline: {sets:2} | 1: 'sets:2' needs a space after its colon
            pipeline:/  points: towns.csv | 2: there is no file towns.csv
            pipeline:/  stage-times: {upload: 3ms} | 2: stage-times needs 'compute'
            pipeline:/  budget: 16 | 2: '16' is not a time
            pipeline:/<tab>sets: 2 | 2: YAML does not allow tabs
            title: Pools: a start/pipeline: | 1: this colon is out of place
            title: alone | 1: a scenario needs 'steps'
            steps: [alloc A 1K] | 1: steps need a pool with a size
            pool:/  size: 1M/  min-block: 3K/steps: | 3: min-block must be a power of two, such as 2K or 4K
            pool: {size: 1T, max-block: 1M}/steps: | 1: 1,048,576 roots are past the limit of 65,536
            tasks:/- {name: a, time: 1ms, after: [c]}/- {name: b, time: 1ms, after: a}/- {name: c, time: 1ms, after: [b]} | 2: these tasks wait for each other in a cycle: a → b → c → a
            tasks:/- {name: load, time: 1ms}/- {name: b, time: 1ms, after: [lod]} | 3: there is no task named lod; did you mean load?
            tasks:/- {name: a, time: 1ms}/- {name: a, time: 1ms} | 3: there is already a task named a
            tasks:/- {name: a} | 2: a needs either a 'time' or a 'cluster'
            tasks:/- {name: a, device: any, time: {gpu: 1ms}} | 2: time needs 'cpu'
            tasks:/- {name: a, time: 1ms, memory: R} | 2: 'R' is neither a size nor a block
            scheduler: {streams: 0}/tasks:/- {name: a, device: gpu, time: 1ms} | 3: the scheduler has no stream or worker
            pool: {size: 1M, auto-defrag: 0.3}/steps: | 1: '0.3' is not a percentage
            pool: {size: 1M}/steps:/- reserve R 1K/- realloc R 2K | 4: R is reserved
            pool: {size: 1M}/steps:/- alloc A 0 | 3: a size must be above 0
            pool: {size: 1M}/steps:/- alloc A | 3: alloc needs a name and a size
            pool: {size: 1M}/steps:/- aloc A 1K | 3: unknown operation 'aloc'; did you mean 'alloc'?
            pool: {size: 1M}/steps:/- alloc A 1K/- alloc A 1K | 4: A is already allocated
            pool: {size: 1M}/steps:/- alloc A 1K/- free A/- free A | 5: A has already been freed
            pool: {size: 1M}/steps:/- alloc A 1K/- free a | 4: nothing named a has been allocated; names keep their case
            """)
    void aBadScenarioGetsItsFileLineAndCause(String text, String message) {
        assertThatThrownBy(() -> Runs.scenario(text.replace('/', '\n').replace("<tab>", "\t")))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("test.yaml:" + message);
    }

    @ParameterizedTest
    @CsvSource({"1M,1048576,1,1048576", "3000K,3072000,4096,2097152", "1026K,1048576,4096,1048576"})
    void poolDefaultsFollowItsSize(String size, long bytes, long minBlock, long maxBlock) {
        assertThat(Runs.scenario("{pool: {size: " + size + "}, steps: []}")
                        .pool()
                        .layout())
                .isEqualTo(new PoolLayout(bytes, minBlock, maxBlock));
    }

    @Test
    void anEditDropsOnlyTheLaterLinesThatItInvalidates() {
        StepEdit edit = StepEdit.splice(Examples.load("stallings"), 1, 1, List.of());

        assertThat(edit.dropped()).containsExactly(new Operation.Free("B"));
        assertThat(edit.scenario().steps()).hasSize(8);
    }

    @ParameterizedTest
    @MethodSource("org.splitswap.run.scenario.yaml.Examples#names")
    void writtenTextReadsBackAsTheSameScenario(String name) {
        Scenario scenario = Examples.load(name).withTitle("It's: #1, {really}");
        assertThat(ScenarioReader.parse(ScenarioWriter.write(scenario), Path.of(name)))
                .isEqualTo(scenario);
    }
}
