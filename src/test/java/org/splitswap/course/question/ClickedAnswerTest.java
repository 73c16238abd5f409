package org.splitswap.course.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;

class ClickedAnswerTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "buddy-exam",
                "next-fit-wins",
                "best-fit-wins",
                "arena-loses",
                "slab-wins",
                "tlsf-wins",
                "pytorch-loses"
            })
    void everyHoleIsAnAnswerAndTheOneThatIsTakenIsRight(String example) {
        Run run = Runs.example(example);
        List<Question> questions =
                Prediction.after(run, Trace.START).filter(Question::takesClicks).toList();
        assertThat(questions).isNotEmpty();
        for (Question question : questions) {
            PoolView pool = run.trace().stateAt(question.stops().asked()).pool();
            for (Extent hole : pool.holes()) {
                Question.Verdict verdict = question.judgeClick(hole).orElseThrow();
                assertThat(verdict.right()).isEqualTo(verdict.given().equals(question.rightAnswer()));
                if (run.trace().get(question.stops().revealed()).event() instanceof PoolEvent.Allocate made
                        && hole.offset() == made.block().offset()
                        && !question.rightAnswer().startsWith("A new")) {
                    assertThat(verdict.right()).as(question.prompt()).isTrue();
                }
            }
        }
    }

    @Test
    void aHoleThatIsNotAmongTheChoicesHasItsReasonAndABlockIsNoAnswer() {
        Run run = Runs.modelled("{pool: {allocator: first-fit, holes: [9, 8, 7, 6, 5, 4, 3, 2]}, steps: [alloc A 5]}");
        Question question = Prediction.after(run, Trace.START).findFirst().orElseThrow();
        Extent last = run.trace().stateAt(Trace.START).pool().holes().get(7);
        assertThat(question.judgeClick(last).orElseThrow().reason()).contains("never looked at");
        assertThat(question.judgeClick(new Extent(0, 5))).isEmpty();
    }
}
