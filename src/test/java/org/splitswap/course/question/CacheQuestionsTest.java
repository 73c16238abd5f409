package org.splitswap.course.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.runtime.memory.caching.RecordedRuns;

class CacheQuestionsTest {
    @Test
    void itAsksWhereEachBlockComesFromAndWhatAFreeLeaves() {
        List<Question> questions =
                Prediction.after(Runs.example("pytorch-loses"), Trace.START).toList();
        assertThat(questions)
                .extracting(Question::rightAnswer)
                .containsSubsequence(
                        "The 32M free block at 0",
                        "A new segment of 20M",
                        "The 17M free block at 35M",
                        "17M",
                        "A new segment of 12M",
                        "No");
        Question otherStream = questions.stream()
                .filter(question -> question.prompt().startsWith("copy"))
                .findFirst()
                .orElseThrow();
        assertThat(otherStream.judge("The 30M free block at 2M").reason()).contains("belongs to stream 0's large pool");
    }

    @Test
    void itDoesNotAskWhereTheRulesWereWrong() {
        assertThat(Prediction.after(RecordedRuns.outOfMemory(5), Trace.START).map(Question::prompt))
                .isNotEmpty()
                .noneMatch(prompt -> prompt.startsWith("odd"));
    }
}
