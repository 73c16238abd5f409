package org.splitswap.course.exercise;

import java.util.Optional;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;

/** Something that a case's run must achieve. */
public sealed interface Goal permits Bound, Goal.Runs, Goal.RightOutput, Goal.NoHazard {
    /** A sentence without its full stop. */
    String words();

    /** Empty if the run achieves it. */
    Optional<Shortfall> judge(Run run);

    /** Every case has this goal first. A pool that refuses a step has still run; a loop that is refused a buffer has not. */
    record Runs(AnswerKind kind) implements Goal {
        @Override
        public String words() {
            return kind instanceof AnswerKind.HostLoop
                    ? "The loop compiles and runs to its end"
                    : "Every step is valid";
        }

        @Override
        public Optional<Shortfall> judge(Run run) {
            if (run.scenario().isPoolOnly()) {
                return Optional.empty();
            }
            int ownSteps = run.trace().endOfStep(run.scenario().steps().size());
            return run
                    .trace()
                    .next(
                            ownSteps,
                            event -> event instanceof HostEvent.Deadlocks || event instanceof PoolEvent.OutOfMemory)
                    .stream()
                    .mapToObj(event -> Shortfall.narrated(
                            run.trace().get(event).event() instanceof PoolEvent
                                    ? "the pool runs out of memory"
                                    : "a deadlock",
                            "a run to the end",
                            run,
                            event))
                    .findFirst();
        }
    }

    /** See {@link FrameAudit}. */
    record RightOutput() implements Goal {
        @Override
        public String words() {
            return "Every frame is drawn once, in order, from its own labels";
        }

        @Override
        public Optional<Shortfall> judge(Run run) {
            return FrameAudit.of(run);
        }
    }

    /** The order of the commands rules out every hazard, whatever their timing. */
    record NoHazard() implements Goal {
        @Override
        public String words() {
            return "There is no hazard";
        }

        @Override
        public Optional<Shortfall> judge(Run run) {
            return run.trace().next(Trace.START, Hazard.class::isInstance).stream()
                    .mapToObj(event -> {
                        Hazard hazard = (Hazard) run.trace().get(event).event();
                        String what =
                                switch (hazard.kind()) {
                                    case RACE -> "a race on ";
                                    case UNWRITTEN -> "a read of unwritten bytes in ";
                                    case WRONG_FRAME -> "another frame's labels in ";
                                    case USE_AFTER_RELEASE -> "a use after release of ";
                                };
                        return Shortfall.narrated(
                                        what + hazard.buffer() + " at frame " + hazard.frame(), "no hazard", run, event)
                                .onLines(hazard.lines());
                    })
                    .findFirst();
        }
    }
}
