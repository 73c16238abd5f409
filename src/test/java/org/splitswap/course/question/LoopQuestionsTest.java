package org.splitswap.course.question;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.homework.Problems;
import org.splitswap.run.engine.Runs;
import org.splitswap.show.narrate.EventType;

class LoopQuestionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        buffer-by-buffer | period  | 5 ms
        buffer-by-buffer | latency | 16 ms
        fifo-two-sets    | period  | 33.3 ms
        buffer-by-buffer | trouble | Nothing breaks
        shared-buffer    | trouble | A picture mixes two frames
        missing-wait     | trouble | A buffer is used out of turn
        deadlock         | trouble | The loop waits for ever
        mailbox          | trouble | Frames are drawn but never shown
        tearing          | trouble | The screen tears
        """)
    void theRightAnswerIsWhatTheLoopDoes(String example, String topic, String answer) {
        assertThat(ask(example, topic).rightAnswer()).isEqualTo(answer);
    }

    @Test
    void theFormulaIsAWrongAnswerForTheBetterLoop() {
        assertThat(ask("buffer-by-buffer", "period").judge("7 ms").reason())
                .contains("holds only if a frame keeps a whole set");
    }

    @Test
    void aTornFrameIsRevealedWhereItTearsAndNotAtTheHazardBefore() {
        assertThat(ask("shared-buffer", "trouble").stops().revealed())
                .isEqualTo(Runs.first(Runs.example("shared-buffer"), EventType.TORN_FRAME));
    }

    @Test
    void nothingIsAskedOrSetThatTheLoopCannotAnswer() {
        assertThatThrownBy(() -> ask("unchunked", "period")).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> Problems.own(Runs.example("buffer-by-buffer").scenario()))
                .hasMessageContaining("only for the usual loop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        unchunked     | total-time    | 12 ms
        missing-wait  | hazards       | 3
        missing-wait  | sets          | 1
        fifo-two-sets | frame-rate    | 30
        fifo-two-sets | refresh-rate  | 60
        fifo-two-sets | refresh-time  | 16.7 ms
        two-sets      | throughput    | 143
        two-sets      | longest-stage-time | 5 ms
        skipping      | interval      | 6 ms
        fifo-latency  | shown-latency | 33.3 ms
        mailbox       | dropped       | 25
        tearing       | torn          | 7
        """)
    void aLessonCanQuoteTheFiguresOfAnyLoop(String example, String fact, String words) {
        assertThat(Facts.of(fact, new Facts.RunPosition(Runs.example(example), Trace.START))
                        .words())
                .isEqualTo(words);
    }

    private static Question ask(String example, String topic) {
        return Prediction.parse(topic).ask(new Facts.RunPosition(Runs.example(example), Trace.START), Runs::example);
    }
}
