package org.splitswap.course.homework;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.show.export.Handouts;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.figure.paper.HandoutPages;
import org.splitswap.show.figure.paper.Legibility;

class HomeworkTest {
    private static final Runner RUNNER = new Runner(Runs.NO_OPENCL);

    @Test
    void everyPoolProblemHasASplitAMergeAndARefusedMerge() {
        for (long seed = -5; seed < 200; seed++) {
            Run run = ProblemKind.POOL.problem(seed, RUNNER);
            assertThat(Runs.events(run, BuddyEvent.Split.class)).isNotEmpty();
            assertThat(Runs.events(run, BuddyEvent.Merge.class)).isNotEmpty();
            assertThat(Runs.events(run, BuddyEvent.BuddyTest.class))
                    .extracting(BuddyEvent.BuddyTest::verdict)
                    .containsAnyOf(BuddyEvent.Verdict.IN_USE, BuddyEvent.Verdict.SPLIT);
        }
    }

    /** Teachers keep a seed in place of a sheet, so these must never change. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        POOL | A at 0, B at 256K, C at 128K, D at 256K, E at 0; free: 128K at 128K, 512K at 512K; internal fragmentation 70K
        PIPELINE | renders end at 13 ms, 17 ms, 26 ms, 30 ms; period 6.5 ms; latency 13 ms; with one set 13 ms
        TASKS | stream 0: A at 0 ms, D at 4 ms, E at 6 ms; worker 0: B at 0 ms, C at 2 ms, F at 4 ms; ends at 10 ms; longest path 5 ms (B → C → E)
        """)
    void aSeedAlwaysGivesTheSameProblem(ProblemKind kind, String key) {
        assertThat(problem(kind, 7).sheet().key()).isEqualTo(key);
    }

    @ParameterizedTest
    @EnumSource(ProblemKind.class)
    void aSheetStatesItsTiesAndShowsNeitherSeedNorAnswer(ProblemKind kind) {
        Worksheets.Problem problem = problem(kind, 987_654);
        assertThat(Handouts.markdown(Worksheets.of(List.of(problem), false)))
                .containsIgnoringCase("on a tie")
                .doesNotContain("987654", "987,654", "Solution", "==");
        Handout solved = Worksheets.of(List.of(problem, problem(kind, 1)), true);
        assertThat(Handouts.markdown(solved)).containsOnlyOnce("# Key").contains("==", problem.code());
        HandoutPages.of(solved).forEach(page -> Legibility.check(page, "a page"));
    }

    @Test
    void everyPracticeProblemHasOneRightAnswerAndAReasonForEach() {
        for (long seed = 1; seed <= 40; seed++) {
            Question question = Practice.card(seed, RUNNER).question().orElseThrow();
            assertThat(question.judge(question.rightAnswer()).right()).isTrue();
            assertThat(question.choices().stream().map(question::judge))
                    .allMatch(verdict -> verdict.right() == verdict.given().equals(question.rightAnswer())
                            && verdict.reason().endsWith("."));
        }
    }

    private static Worksheets.Problem problem(ProblemKind kind, long seed) {
        return new Worksheets.Problem(kind.problem(seed, RUNNER));
    }
}
