package org.splitswap.course.exercise.goal;

import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.exercise.answer.AnswerKind;
import org.splitswap.course.exercise.answer.KernelAnswer;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.narrate.launch.ProblemText;

/** Something that a case's run must achieve. */
public sealed interface Goal
        permits Bound, Choice, CostBound, KernelOutput, Goal.Runs, Goal.RightOutput, Goal.NoHazard, Goal.NoProblem {
    /** A sentence without its full stop. */
    String words();

    /** Empty if the run achieves it. */
    Optional<Shortfall> judge(Attempt attempt);

    /** Reads a goal from a line of an exercise's file, whose spaces are single. */
    static Goal parse(String text, AnswerKind kind, Scenario given, String source, int line) {
        if (kind instanceof KernelAnswer kernel) {
            return text.matches("(?i)no[ -]problems?")
                    ? new NoProblem()
                    : KernelOutput.parse(text, kernel, source, line)
                            .orElseGet(() -> Bound.parse(text, given, source, line));
        }
        boolean output = text.matches("(?i)(the )?right[ -]output");
        if (!output && !text.matches("(?i)no[ -]hazards?")) {
            return Choice.parse(text).orElseGet(() -> Bound.parse(text, given, source, line));
        }
        if (given.pipeline().isEmpty()) {
            throw new BadInputException("'" + text + "' is a goal for a host loop, and these cases have no pipeline");
        }
        return output ? new RightOutput() : new NoHazard();
    }

    /** Every case has this goal first. A pool that refuses a step has still run; a loop that is refused a buffer has not. */
    record Runs(String words) implements Goal {

        @Override
        public Optional<Shortfall> judge(Attempt attempt) {
            if (attempt.run().launch().isPresent()) {
                return attempt.stop().map(problem -> NoProblem.shown(problem, "a run to the end", attempt));
            }
            Run run = attempt.run();
            if (run.scenario().pipeline().isEmpty()) {
                return run.trace().next(Trace.START, GraphEvent.Deadlock.class::isInstance).stream()
                        .mapToObj(event ->
                                Shortfall.narrated("a task can never get its memory", "a run to the end", run, event))
                        .findFirst();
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
        public Optional<Shortfall> judge(Attempt attempt) {
            return FrameAudit.of(attempt.run());
        }
    }

    /** The order of the commands rules out every hazard, whatever their timing. */
    record NoHazard() implements Goal {
        @Override
        public String words() {
            return "There is no hazard";
        }

        @Override
        public Optional<Shortfall> judge(Attempt attempt) {
            Run run = attempt.run();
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

    /** None of the interpreter's checkers finds anything in a kernel. */
    record NoProblem() implements Goal {
        @Override
        public String words() {
            return "There is no race, access out of bounds or other problem";
        }

        @Override
        public Optional<Shortfall> judge(Attempt attempt) {
            return attempt.result().problems().stream()
                    .findFirst()
                    .map(problem -> shown(problem, "no problem", attempt));
        }

        private static Shortfall shown(Problem problem, String wanted, Attempt attempt) {
            KernelLaunch.Range range = attempt.launch().range();
            String item = "work-item " + range.nameOf(problem.item());
            String cell = problem.cell().map(Problem.Cell::name).orElse("memory");
            String seen =
                    switch (problem.kind()) {
                        case RACE ->
                            "a race on %s between %s and work-item %s"
                                    .formatted(
                                            cell,
                                            item,
                                            range.nameOf(problem.other().orElseThrow()));
                        case OUT_OF_BOUNDS ->
                            item + " goes out of bounds"
                                    + problem.cell()
                                            .map(past -> " of " + past.array())
                                            .orElse("");
                        case BARRIER_DIVERGENCE -> item + " misses a barrier at which others of its group wait";
                        case UNINITIALISED ->
                            item + " reads "
                                    + problem.cell().map(Problem.Cell::name).orElse("a variable")
                                    + " before it has a value";
                        case DIVISION_BY_ZERO -> item + " divides by zero";
                        case ENDLESS -> item + " does not come to an end";
                    };
            Run run = attempt.following(problem.group(range));
            int event = run.trace()
                    .next(
                            Trace.START,
                            any -> any instanceof WarpEvent.Found found
                                    && found.problem().kind() == problem.kind()
                                    && found.problem().line() == problem.line())
                    .orElse(run.trace().last());
            return Shortfall.at(seen, wanted, run, event)
                    .because(ProblemText.of(problem, range))
                    .ofItem(problem.item())
                    .onLines(Stream.concat(
                                    Stream.of(problem.line()), problem.race().map(Problem.Race::otherLine).stream())
                            .distinct()
                            .sorted()
                            .toList());
        }
    }
}
