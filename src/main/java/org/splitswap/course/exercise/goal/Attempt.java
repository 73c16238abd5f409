package org.splitswap.course.exercise.goal;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Progress;
import org.splitswap.course.exercise.answer.AnswerKind;
import org.splitswap.course.exercise.answer.KernelAnswer;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.simt.Launch;
import org.splitswap.runtime.simt.LaunchObserver;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LaunchRunner;
import org.splitswap.runtime.simt.Problem;

/** A case that has been run with an answer in it. A kernel's goals may run it again, to count or to trace another work-group. */
public final class Attempt {
    private final AnswerKind kind;
    private final Scenario given;
    private final Run run;
    private final Runner runner;
    private final Progress progress;
    private final Map<Integer, Run> byGroup = new HashMap<>();
    private @Nullable Launch launch;

    /** Runs {@code answered}, which is the case {@code given} with the answer in it. */
    public Attempt(AnswerKind kind, Scenario given, Scenario answered, Runner runner, Progress progress) {
        this.kind = kind;
        this.given = given;
        this.runner = runner;
        this.progress = progress;
        run = runner.run(answered, DeviceChoice.MODEL, progress);
        run.launch().ifPresent(traced -> byGroup.put(traced.group().index(), run));
    }

    public Run run() {
        return run;
    }

    KernelAnswer kernel() {
        return (KernelAnswer) kind;
    }

    Launch launch() {
        if (launch == null) {
            launch = run.scenario().launch().orElseThrow().toLaunch();
        }
        return launch;
    }

    Launch solution() {
        return given.launch().orElseThrow().toLaunch();
    }

    LaunchResult result() {
        return run.launch().orElseThrow().result();
    }

    /** The problem that ended the launch early. */
    Optional<Problem> stop() {
        return result().problems().stream()
                .filter(problem -> !result().finished()
                        && (problem.kind() == Problem.Kind.ENDLESS
                                || problem.kind() == Problem.Kind.BARRIER_DIVERGENCE))
                .findFirst();
    }

    LaunchResult watch(Launch watched, LaunchObserver observer) {
        return LaunchRunner.run(watched, LaunchRunner.Groups.all(watched), observer, progress);
    }

    /** The same run with this work-group traced. */
    Run following(int group) {
        Scenario scenario = run.scenario();
        return byGroup.computeIfAbsent(
                group,
                unused -> runner.run(
                        scenario.withLaunch(scenario.launch().orElseThrow().withGroup(group)),
                        DeviceChoice.MODEL,
                        progress));
    }

    /** The same run with the group of this work-item traced, and the work-item marked. */
    Run followingItem(int item) {
        Scenario scenario = run.scenario();
        return runner.run(
                scenario.withLaunch(scenario.launch().orElseThrow().withItem(item)), DeviceChoice.MODEL, progress);
    }
}
