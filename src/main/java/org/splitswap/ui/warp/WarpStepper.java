package org.splitswap.ui.warp;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.ScenarioEdits;
import org.splitswap.ui.model.Workbench;

/** Stepping through a launch by one warp or one lane, and going to what matters in it. It has no controls. */
public final class WarpStepper {
    /** Whose statements stepping stops at. */
    public enum Scope {
        GROUP,
        WARP,
        LANE
    }

    private final Workbench workbench;
    private final Playback playback;
    private final ObjectProperty<Scope> scope = new SimpleObjectProperty<>(Scope.GROUP);

    /** The work-item that a new run's scenario follows, until its first picture. */
    private OptionalInt due = OptionalInt.empty();

    public WarpStepper(Workbench workbench) {
        this.workbench = workbench;
        playback = workbench.playback();
        playback.onRun(run -> due = run.scenario()
                .launch()
                .filter(launch -> launch.item().isPresent())
                .map(launch -> OptionalInt.of(launch.range().nthOf(launch.item().getAsInt())))
                .orElse(OptionalInt.empty()));
        playback.onPicture(viewpoint -> due.ifPresent(localId -> {
            due = OptionalInt.empty();
            playback.select(new Target.OfLane(localId));
        }));
    }

    public ObjectProperty<Scope> scope() {
        return scope;
    }

    /** Goes to the end of the next step in scope or, with -1, of the one before. Returns false if all steps are. */
    public boolean step(int direction) {
        Viewpoint shown = playback.viewpoint().get().orElse(null);
        if (shown == null || shown.run().launch().isEmpty() || scope.get() == Scope.GROUP) {
            return false;
        }
        Trace<RunState> trace = shown.run().trace();
        GroupState state = trace.stateAt(playback.cursor().get()).group().orElseThrow();
        int width = state.group().range().warp();
        int localId = shown.selection() instanceof Target.OfLane lane ? lane.localId() : -1;
        int warp = localId < 0 ? state.current() : localId / width;
        long lanes = scope.get() == Scope.LANE && localId >= 0 ? 1L << localId % width : -1L;
        int step = trace.stepAt(playback.cursor().get());
        boolean midway = playback.cursor().get() < trace.endOfStep(step);
        int from = direction > 0 && !midway
                ? trace.endOfStep(step) + 1
                : trace.endOfStep(step - 1) + (direction > 0 ? 1 : 0);
        IntStream.iterate(from, event -> event >= 0 && event <= trace.last(), event -> event + direction)
                .filter(event -> trace.get(event).event() instanceof WarpEvent.Statement statement
                        && statement.warp() == warp
                        && (statement.active() & lanes) != 0)
                .findFirst()
                .ifPresentOrElse(
                        event -> goToStepOf(trace, event),
                        () -> workbench
                                .notices()
                                .tell("%s runs nothing %s this point. Choose “Step all warps” to go on."
                                        .formatted(
                                                lanes == -1L
                                                        ? "Warp " + warp
                                                        : "Lane %s of warp %s".formatted(localId % width, warp),
                                                direction > 0 ? "after" : "before")));
        return true;
    }

    /** Goes to a warp's next statement or, if it has none left, to its last. */
    public void goToWarp(int warp) {
        Trace<RunState> trace = playback.run().orElseThrow().trace();
        int cursor = playback.cursor().get();
        IntStream.concat(
                        IntStream.rangeClosed(cursor + 1, trace.last()),
                        IntStream.iterate(cursor, event -> event >= 0, event -> event - 1))
                .filter(event ->
                        trace.get(event).event() instanceof WarpEvent.Statement statement && statement.warp() == warp)
                .findFirst()
                .ifPresent(event -> goToStepOf(trace, event));
    }

    /** Goes to the next problem of the traced group or, when that has no more, to the first of a later group. */
    public void nextProblem() {
        LaunchRun launch = playback.run().flatMap(Run::launch).orElseThrow();
        if (!playback.runUntil(WarpEvent.Found.class::isInstance)) {
            launch.result().problems().stream()
                    .filter(problem ->
                            launch.groupShowing(problem) > launch.group().index())
                    .findFirst()
                    .ifPresentOrElse(
                            this::show,
                            () -> workbench
                                    .notices()
                                    .tell(
                                            launch.result().problems().isEmpty()
                                                    ? "This launch has no problem."
                                                    : "There is no problem after this point. Results lists them all."));
        }
    }

    /** Goes to where a problem shows, in a run of its own work-group if need be. */
    public void show(Problem problem) {
        Run run = playback.run().orElseThrow();
        LaunchSpec launch = run.scenario().launch().orElseThrow();
        ToIntFunction<Run> place = traced -> traced.trace()
                .next(
                        Trace.START,
                        event -> event instanceof WarpEvent.Found found
                                && found.problem().kind() == problem.kind()
                                && found.problem().line() == problem.line())
                .orElse(traced.trace().last());
        int group = run.launch().orElseThrow().groupShowing(problem);
        if (group == run.launch().orElseThrow().group().index()) {
            playback.goTo(place.applyAsInt(run));
        } else {
            new ScenarioEdits(workbench)
                    .setLaunch(
                            group == launch.range().groupOf(problem.item())
                                    ? launch.withItem(problem.item())
                                    : launch.withGroup(group),
                            Optional.of(place));
        }
    }

    /** The other warps' steps on the way are not played. */
    private void goToStepOf(Trace<RunState> trace, int statement) {
        if (Math.abs(trace.stepAt(statement) - trace.stepAt(playback.cursor().get())) > 1) {
            playback.jumpTo(statement);
        }
        playback.goToStep(trace.stepAt(statement));
    }
}
