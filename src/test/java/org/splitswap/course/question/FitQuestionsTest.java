package org.splitswap.course.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;

class FitQuestionsTest {
    private static List<Question> questions(String example) {
        return Prediction.after(Runs.example(example), Trace.START).toList();
    }

    @Test
    void theTextbooksExerciseAsksForEachHole() {
        List<Question> questions = questions("five-holes");
        assertThat(questions)
                .extracting(Question::rightAnswer)
                .containsExactly("500K at 200K", "600K at 1500K", "288K at 412K", "None");
        assertThat(questions.get(0).judge("100K at 0").reason()).contains("too small for 212K");
        assertThat(questions.get(0).judge("600K at 1500K").reason()).contains("never looked at");
        assertThat(questions("best-fit-wins").get(0).judge("500K at 200K").reason())
                .contains("takes the smallest that does");
    }

    @Test
    void aFreeAsksWhatMerges() {
        Run run = Runs.modelled(
                "{pool: {allocator: first-fit, size: 50}, steps: [4 x alloc p 10, free p1, free p2, free p4, free p3]}");
        assertThat(Prediction.after(run, run.cursorAtStep(4)).map(Question::rightAnswer))
                .containsExactly("With nothing", "With the hole below", "With the hole above", "With both");
    }

    @Test
    void anArenaAsksWhereABlockGoesAndWhetherMemoryComesBack() {
        List<Question> questions = questions("arena-loses");
        assertThat(questions)
                .extracting(Question::rightAnswer)
                .containsSubsequence("At 60K", "No", "At 360K", "Yes", "At 0");
        assertThat(questions.get(3).judge("At 60K").reason()).contains("never looks below its pointer");
    }
}
