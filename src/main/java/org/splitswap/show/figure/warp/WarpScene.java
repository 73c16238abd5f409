package org.splitswap.show.figure.warp;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.runtime.simt.trace.WarpState;
import org.splitswap.runtime.simt.trace.WorkGroup;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Target;

/** What the parts of the figure are drawn from: the step at the cursor, as far as it has got. */
final class WarpScene {
    /**
     * An access of the step.
     *
     * @param region as it leaves it, or as it found it until it is half played
     */
    record Played(WarpEvent.Access access, Region region, double progress, Optional<WarpEvent.LostUpdate> lost) {}

    final Viewpoint viewpoint;
    final Palette palette;

    /** Before and after the event that is being played. */
    final GroupState before;

    final GroupState after;

    /** The warp that steps, as words and numbers give it. */
    final WarpState warp;

    /** The same warp before and after the event, for what moves. */
    final WarpState from;

    final WarpState to;

    final List<Played> played = new ArrayList<>();

    /** All the step's events. Those after the cursor only reserve room, so that nothing jumps when they come. */
    final List<WarpEvent> step = new ArrayList<>();

    WarpScene(Viewpoint viewpoint) {
        this.viewpoint = viewpoint;
        palette = viewpoint.palette();
        Trace<RunState> trace = viewpoint.run().trace();
        int first = trace.endOfStep(viewpoint.step() - 1) + 1;
        int last = Math.min(viewpoint.horizon(), trace.endOfStep(viewpoint.step()));
        for (int event = first; event <= last; event++) {
            step.add((WarpEvent) trace.get(event).event());
        }
        GroupState state = trace.stateAt(first - 1).group().orElseThrow();
        GroupState earlier = state;
        GroupState lanes = state;
        GroupState earlierLanes = state;
        for (int event = first; event <= viewpoint.cursor(); event++) {
            WarpEvent change = step.get(event - first);
            earlier = state;
            earlierLanes = lanes;
            state = state.apply(change);
            // A step that ends the warp is about its last statement, which the lanes must be seen to run.
            lanes = change instanceof WarpEvent.Finish && !viewpoint.byEvent() ? lanes : state;
            note(change, viewpoint.progressOf(event), earlier, state);
        }
        before = earlier;
        after = state;
        to = lanes.currentWarp();
        from = before.current() == after.current() ? earlierLanes.currentWarp() : to;
        warp = viewpoint.progress() >= 0.5 || to.effects().isEmpty() ? to : from;
    }

    private void note(WarpEvent event, double progress, GroupState earlier, GroupState later) {
        if (event instanceof WarpEvent.Access access) {
            played.add(new Played(
                    access,
                    (progress < 0.5 ? earlier : later).regions().get(access.region()),
                    progress,
                    Optional.empty()));
        } else if (event instanceof WarpEvent.LostUpdate lost && progress >= 0.5 && !played.isEmpty()) {
            Played write = played.remove(played.size() - 1);
            played.add(new Played(write.access(), write.region(), write.progress(), Optional.of(lost)));
        }
    }

    /** The group as words and numbers give it, which change halfway through an event. */
    GroupState said() {
        return viewpoint.progress() < 0.5 ? before : after;
    }

    Optional<WarpEvent.LostUpdate> lostUpdate() {
        return warp.effects(WarpEvent.LostUpdate.class).stream().findFirst();
    }

    boolean showsCosts() {
        return viewpoint.shows(Detail.COSTS);
    }

    WorkGroup group() {
        return after.group();
    }

    int width() {
        return group().range().warp();
    }

    /** The lanes that have a work-item. */
    long lanes() {
        return group().lanesOf(after.current());
    }

    <E extends WarpEvent> List<E> inStep(Class<E> type) {
        return step.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The latest to have shown in this step. A lost update tells the same as its race, and better, until the cursor is put on the race. */
    Optional<Problem> problem() {
        boolean atProblem = viewpoint.byEvent() && viewpoint.event().orElse(null) instanceof WarpEvent.Found;
        return warp.effects(WarpEvent.Found.class).stream()
                .map(WarpEvent.Found::problem)
                .filter(problem -> atProblem
                        || problem.kind() != Problem.Kind.RACE
                        || lostUpdate().isEmpty())
                .reduce((earlier, later) -> later);
    }

    /** The lanes of a warp that the problem names, or else the lost update. */
    long blamedIn(int index) {
        if (problem().isEmpty()) {
            return lostUpdate()
                    .filter(update -> update.warp() == index)
                    .map(update ->
                            (1L << update.lost().lane()) | (1L << update.kept().lane()))
                    .orElse(0L);
        }
        return problem().stream()
                .flatMapToInt(problem -> IntStream.concat(IntStream.of(problem.item()), problem.other().stream()))
                .filter(item -> group().range().groupOf(item) == group().index()
                        && group().range().nthOf(item) / width() == index)
                .mapToLong(item -> 1L << group().range().nthOf(item) % width())
                .reduce(0, (some, more) -> some | more);
    }

    /** The selected lane, if it is one of this warp's. */
    OptionalInt followed() {
        return viewpoint.selection() instanceof Target.OfLane lane && lane.localId() / width() == after.current()
                ? OptionalInt.of(lane.localId() % width())
                : OptionalInt.empty();
    }

    Target target(int lane) {
        return LaneSets.contains(lanes(), lane)
                ? new Target.OfLane(group().localId(after.current(), lane))
                : Target.none();
    }

    /** Such as "Lane 5, work-item 37". */
    String name(int lane) {
        return "Lane " + lane
                + (LaneSets.contains(lanes(), lane)
                        ? ", work-item " + group().range().nameOf(group().item(after.current(), lane))
                        : "");
    }

    Colour running() {
        return palette.series(0);
    }

    /** A colour that text can stand on. */
    Colour tint(Colour colour) {
        return palette.background().towards(colour, 0.22);
    }
}
