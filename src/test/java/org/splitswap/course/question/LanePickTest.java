package org.splitswap.course.question;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanePickTest {
    /** Lanes 1 and 2 of four run the line. */
    private static final LanePick PICK =
            new LanePick("Which?", new Question.Stops(0, 1), 0b0110, 4, lane -> "Lane " + lane + ".");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0-2  | Lane 0.         | Lane 1.
        2    | Lane 1.         | Lane 0.
        0, 3 | Lane 0. Lane 1. | ''
        1, 3 | Lane 3. Lane 2. | Lane 1. Lane 0.
        """)
    void theWorkingRepeatsNothingOfTheReplyToAWrongAnswer(String answer, String reply, String working) {
        Question.Verdict verdict = PICK.judge(answer);

        assertThat(verdict.reason()).isEqualTo(reply);
        assertThat(PICK.workingAfter(verdict)).isEqualTo(working);
    }
}
