package org.splitswap.course.exercise;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Counts;
import org.splitswap.base.Progress;
import org.splitswap.course.exercise.answer.Submission;
import org.splitswap.course.exercise.goal.Attempt;
import org.splitswap.course.exercise.goal.Goal;
import org.splitswap.course.exercise.goal.Shortfall;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.simt.Problem;

/**
 * What came of checking an answer. Every case runs on the model, so a verdict is the same on every machine.
 *
 * @param trials in the order of the cases, up to the first in which the answer has a mistake or is endless, which takes seconds to find
 */
public record Verdict(Exercise exercise, List<Trial> trials) {
    /** How a goal stands. */
    public enum Status {
        MET,
        FAILED,
        /** The answer did not run far enough to tell. */
        UNCHECKED
    }

    /**
     * One case with the answer in it.
     *
     * @param mistake why there is no run: the answer does not compile, or stops at a line
     * @param judged the goals that the run could be held against, and how it misses each
     */
    public record Trial(
            Exercise.Case of,
            Optional<Run> run,
            Optional<BadInputException> mistake,
            Map<Goal, Optional<Shortfall>> judged) {}

    /** A goal that is missed in a case. */
    public record Failure(Goal goal, Trial trial, Shortfall shortfall) {
        public String caseName() {
            return trial.of().name();
        }
    }

    /** Checks an answer. Its faults are in the verdict; only a fault of the exercise is thrown. */
    public static Verdict of(Exercise exercise, Submission answer, Runner runner, Progress progress) {
        List<Trial> trials = new ArrayList<>();
        for (Exercise.Case next : exercise.cases()) {
            Trial trial = attempt(exercise, next, answer, runner, progress);
            trials.add(trial);
            if (trial.mistake().isPresent()
                    || trial.run()
                            .flatMap(Run::launch)
                            .filter(launch -> launch.result().has(Problem.Kind.ENDLESS))
                            .isPresent()) {
                break;
            }
        }
        return new Verdict(exercise, List.copyOf(trials));
    }

    /** Runs one case. A run that stops short is held against no goal but that of running. */
    public static Trial attempt(
            Exercise exercise, Exercise.Case given, Submission answer, Runner runner, Progress progress) {
        Goal runs = new Goal.Runs(exercise.kind().soundness());
        Scenario scenario;
        try {
            scenario = exercise.kind().complete(given.scenario(), answer);
        } catch (BadInputException e) {
            return mistaken(given, runs, e);
        }
        Attempt attempt;
        try {
            attempt = new Attempt(exercise.kind(), given.scenario(), scenario, runner, progress);
        } catch (BadInputException e) {
            if (!exercise.kind().isToBlameFor(e)) {
                throw e;
            }
            return mistaken(given, runs, e);
        }
        Optional<Shortfall> stop = runs.judge(attempt);
        return new Trial(
                given,
                Optional.of(attempt.run()),
                Optional.empty(),
                stop.isPresent()
                        ? Map.of(runs, stop)
                        : given.goals().stream()
                                .collect(Collectors.toUnmodifiableMap(goal -> goal, goal -> goal.judge(attempt))));
    }

    private static Trial mistaken(Exercise.Case given, Goal runs, BadInputException mistake) {
        return new Trial(
                given, Optional.empty(), Optional.of(mistake), Map.of(runs, Optional.of(Shortfall.of(mistake))));
    }

    public boolean passed() {
        return failures().isEmpty();
    }

    /** By goal, and then by case. */
    public List<Failure> failures() {
        return exercise.goals().stream()
                .flatMap(goal -> failuresOf(goal).stream())
                .toList();
    }

    public List<Failure> failuresOf(Goal goal) {
        return trials.stream()
                .flatMap(trial -> trial
                        .judged()
                        .getOrDefault(goal, Optional.empty())
                        .map(shortfall -> new Failure(goal, trial, shortfall))
                        .stream())
                .toList();
    }

    public Status statusOf(Goal goal) {
        if (!failuresOf(goal).isEmpty()) {
            return Status.FAILED;
        }
        long having = exercise.cases().stream()
                .filter(one -> one.goals().contains(goal))
                .count();
        return trials.stream().filter(trial -> trial.judged().containsKey(goal)).count() == having
                ? Status.MET
                : Status.UNCHECKED;
    }

    /** One sentence. */
    public String summary() {
        List<Goal> goals = exercise.goals();
        if (passed()) {
            return "Passed: every goal is met"
                    + (trials.size() == 1
                            ? "."
                            : trials.size() == 2 ? " in both cases." : " in all " + trials.size() + " cases.");
        }
        long failed =
                goals.stream().filter(goal -> statusOf(goal) == Status.FAILED).count();
        return "Failed: %s of %s %s not met."
                .formatted(failed, Counts.of(goals.size(), "goal"), failed == 1 ? "is" : "are");
    }
}
