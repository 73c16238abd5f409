package org.splitswap.run.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Times;
import org.splitswap.runtime.pipeline.DisplaySettings;

class CycleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        5 5 5 5 5 5 5           | 1 | 8
        5 9 5 9 5 9 5 9 5 9 5   | 2 | 12
        40 7 5 5 9 5 5 9 5 5 9  | 3 | 12
        8 8 8 8 8 8 8 8 8 8 6   | 1 | 11
        5 9 5 9 5 9 5 9 5 9 3   | 2 | 11
        """)
    void theShortestPatternIsFoundPastStartUpAndBeforeTheLastFramesDrain(String gaps, int length, int end) {
        assertThat(cycleOf(gaps)).contains(new Cycle(length, end));
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "1 2 3 4 5 6 7", "5 5 5 5 5 5 5 30"})
    void gapsThatDoNotRepeatHaveNone(String gaps) {
        assertThat(cycleOf(gaps)).isEmpty();
    }

    @Test
    void refreshesThatAreRoundedToNanosecondsStillRepeat() {
        DisplaySettings display = new DisplaySettings(60, DisplaySettings.Mode.FIFO);
        assertThat(Cycle.of(20, frame -> display.refreshNanos(frame) - display.refreshNanos(frame - 1)))
                .contains(new Cycle(1, 20));
    }

    private static Optional<Cycle> cycleOf(String milliseconds) {
        long[] gaps = Stream.of(milliseconds.split(" "))
                .mapToLong(gap -> Long.parseLong(gap) * Times.MILLISECOND)
                .toArray();
        return Cycle.of(gaps.length + 1, frame -> gaps[frame - 1]);
    }
}
