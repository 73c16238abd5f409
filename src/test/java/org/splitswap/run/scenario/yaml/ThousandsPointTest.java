package org.splitswap.run.scenario.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Times;
import org.splitswap.run.scenario.Scenario;

/** {@code 1.500} is one and a half here, and fifteen hundred in much of the world. */
class ThousandsPointTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {pool: {size: 1M}, steps: [alloc A #.500 KB]} | '2.500 KB' is read as 2,560 bytes
        {pool: {size: 1M}, steps: [3 x alloc A #.500K]} | write 2500K.
        {pool: {size: #.500M}, steps: []} | '2.500M'
        {pool: {size: 1M, min-block: #.000K}, steps: []} | '2.000K'
        pipeline: {budget: #.500ms} | '2.500ms' is read as 2.5 ms
        pipeline: {interval: #.500 us} | write 2500 us.
        pipeline: {stage-times: {upload: #.500ms, compute: 1ms, readback: 1ms, render: 1ms}} | '2.500ms'
        tasks: [{name: a, time: #.500ms}] | '2.500ms'
        tasks: [{name: a, time: {gpu: #.500ms}}] | '2.500ms'
        tasks: [{name: a, time: 1ms, memory: #.500M}] | '2.500M'
        """)
    void everySizeAndTimeIsReadAsADecimalWithOneNote(String pattern, String note) {
        Scenario doubtful = read(pattern.replace("#", "2"));
        Scenario clear = read(pattern.replaceAll("#(\\.\\d)00", "2$1"));
        assertThat(clear.notes()).isEmpty();
        assertThat(doubtful.notes())
                .singleElement()
                .asString()
                .startsWith("s.yaml:1: ")
                .contains(note);
        assertThat(doubtful).isEqualTo(clear.withNote(doubtful.notes().get(0)));
    }

    @Test
    void aHabitGetsAFewNotesAndACount() {
        Scenario scenario = read("pool: {size: 1M}\nsteps:\n" + "- alloc A 1.500K\n- free A\n".repeat(10));
        assertThat(scenario.notes()).hasSize(4).endsWith("The same goes for 7 more values.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.500ms", "1.50ms", "1.5000ms", "1000.500ms"})
    void whatCannotBeThousandsHasNoNote(String time) {
        assertThat(read("pipeline: {budget: " + time + "}").notes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 999, 1_234, 1_500_000, 1_234_000, 12_345_678, 2_001_000_000})
    void aTimeThatIsWrittenForTheUserReadsBackWithNoNote(long nanos) {
        List<String> notes = new ArrayList<>();
        assertThat(Times.parse(Times.typed(nanos), notes::add)).isEqualTo(nanos);
        assertThat(notes).isEmpty();
    }

    @Test
    void aCountWithOnePointIsRefusedAndOneWithTwoIsClear() {
        assertThatThrownBy(() -> read("pipeline: {points: 2.500}")).hasMessageContaining("write 2500");
        assertThat(read("pipeline: {points: 2.500.000}")).isEqualTo(read("pipeline: {points: 2500000}"));
    }

    private static Scenario read(String text) {
        return ScenarioReader.parse(text, Path.of("s.yaml"));
    }
}
