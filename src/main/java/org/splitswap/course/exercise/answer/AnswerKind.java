package org.splitswap.course.exercise.answer;

import org.splitswap.base.BadInputException;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.lang.SourceException;
import org.splitswap.runtime.pipeline.Fault;

/** What an exercise asks a student to write, and how that goes into a case. */
public sealed interface AnswerKind permits LoopAnswer, KernelAnswer, EditedAnswer {
    /** What reports call it. */
    String word();

    /** The first goal of every case, as a sentence without its full stop. */
    String soundness();

    /** The answer that does nothing, which no exercise should accept. */
    String idle();

    /** A case's scenario with an answer in it. A fault of the answer is refused with its line. */
    Scenario complete(Scenario given, Submission answer);

    /** Whether a refusal to run a completed case is the answer's fault, and not the exercise's. */
    default boolean isToBlameFor(BadInputException refusal) {
        return refusal instanceof SourceException;
    }

    /** The kind that a case asks for, unless the starter holds settings. A launch holds the solution. */
    static AnswerKind of(Scenario given) {
        if (given.launch().isPresent()) {
            return KernelAnswer.of(given.launch().get());
        }
        if (given.tasks().isPresent()) {
            throw new BadInputException(
                    "a case with 'tasks' asks for settings, so the starter must hold some, such as 'scheduler: {policy: gpu-first}'");
        }
        if (given.program().isPresent() || given.fault() != Fault.NONE) {
            throw new BadInputException(
                    "the answer is a case's program, so the case cannot have a 'program' or a 'fault'");
        }
        return given.isPoolOnly() ? new StepsAnswer() : new LoopAnswer();
    }
}
