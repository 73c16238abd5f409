package org.splitswap.course.question;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;

class LaunchFactsTest {
    private static String quote(String example, String fact, String anchor) {
        Run run = Runs.example(example);
        return Facts.of(
                        Facts.parse(fact),
                        new Facts.RunPosition(run, EventAnchor.parse(anchor).cursorIn(run)))
                .words();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            missing-guard    | work-items      | start                        | 16
            missing-guard    | groups          | start                        | 2
            missing-guard    | group-size      | start                        | 8
            missing-guard    | group           | start                        | 1
            missing-guard    | problems        | start                        | 2
            missing-guard    | total-sectors   | start                        | 4
            reduction        | warp-size       | start                        | 4
            reduction        | warps           | start                        | 4
            reduction        | true-lanes      | last branch of warp 0        | 1
            reduction        | false-lanes     | last branch of warp 0        | 3
            divergent-branch | statements      | first branch                 | 4
            divergent-branch | lane-statements | end                          | 48
            divergent-branch | active-share    | end                          | 86%
            divergent-branch | active-lanes    | assign of line 9             | 4
            divergent-branch | line            | assign of line with label = 2 | 9
            divergent-branch | x of  lane 1    | first branch                 | -74
            divergent-branch | labels[1]       | first branch                 | 0
            divergent-branch | labels[1]       | end                          | 2
            strided-read     | sectors         | access of cities             | 4
            strided-read     | wanted          | access of cities             | 32 B
            bank-conflict    | bank-ways       | access of far                | 8
            lost-update      | lost-updates    | end                          | 4
            lost-update      | sum of counts   | end                          | 4
            atomic-update    | sum of counts   | end                          | 8
            atomic-update    | global-atomics  | end                          | 8
            atomic-update    | local-atomics   | end                          | 0
            missing-barrier  | near[5]         | first access of near         | ?
            """)
    void aLaunchIsQuotedAsItStandsAtTheAnchor(String example, String fact, String anchor, String words) {
        assertThat(quote(example, fact, anchor)).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stallings        | statements    | end
            stallings        | counts[0]     | end
            lost-update      | counts[4]     | end
            lost-update      | sum of cities | end
            lost-update      | line          | start
            divergent-branch | x of lane 8   | first branch
            divergent-branch | y of lane 0   | first branch
            bank-conflict    | sectors       | access of far
            strided-read     | bank-ways     | access of cities
            missing-barrier  | sum of near   | first access of near
            """)
    void whatIsNotThereIsRefusedByName(String example, String fact, String anchor) {
        assertThatThrownBy(() -> quote(example, fact, anchor))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("this run has no '" + fact + "'");
    }
}
