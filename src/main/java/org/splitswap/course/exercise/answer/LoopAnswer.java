package org.splitswap.course.exercise.answer;

import java.util.Optional;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.loop.HostLoops;

/** The program of a pipeline. */
public record LoopAnswer() implements AnswerKind {
    @Override
    public String word() {
        return "host-loop";
    }

    @Override
    public String soundness() {
        return "The loop compiles and runs to its end";
    }

    @Override
    public String idle() {
        return "void host(void) {}";
    }

    @Override
    public Scenario complete(Scenario given, Submission answer) {
        LoopSource program = answer.file()
                .<LoopSource>map(file -> new LoopSource.FromFile(file, answer.text()))
                .orElse(new LoopSource.Inline(answer.text()));
        Scenario scenario = given.withRing(ring -> ring.program = Optional.of(program));
        HostLoops.compile(program, scenario.ring().orElseThrow());
        return scenario;
    }
}
