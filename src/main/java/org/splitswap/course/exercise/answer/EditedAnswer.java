package org.splitswap.course.exercise.answer;

import java.util.Optional;
import org.splitswap.run.scenario.Scenario;

/** An answer that a student gives in the window by changing the scenario on screen. */
public sealed interface EditedAnswer extends AnswerKind permits StepsAnswer, SettingsAnswer {
    /** The answer that turns a case into the edited scenario; empty if there is none. */
    Optional<String> answerIn(Scenario edited, Scenario given);

    /** What to tell a student who has changed more than the answer. */
    String tooMuchChanged();
}
