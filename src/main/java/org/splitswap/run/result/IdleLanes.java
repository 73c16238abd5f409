package org.splitswap.run.result;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.scenario.TasksSpec;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.runtime.sched.TaskState;

/**
 * Works out why a scheduler's lanes stand idle while tasks are ready.
 *
 * <p>The executor logs a stall only between two tasks of a lane, and blames what the second waited for last. That leaves
 * out the time before a lane's first task and after its last, and a wait for memory by a task that ends up elsewhere. So
 * each idle lane is looked at again after every step, and its stall is cut wherever the cause changes.
 */
final class IdleLanes {
    /** Why a lane is idle, and a task to name for it. */
    private record Cause(TaskRef task, Wait waited) {}

    private static final class LaneDraft {
        final String name;
        final LaneKind kind;
        final List<Span<TaskEvent.Stall>> stalls = new ArrayList<>();
        boolean taken;

        /** The stall that the executor logged, until the lane's next task starts. */
        TaskEvent.@Nullable Stall logged;

        /** The cause that holds now, if one does, and when and at which event it began. */
        @Nullable
        Cause cause;

        long sinceNanos;
        int sinceEvent;

        LaneDraft(String name, LaneKind kind) {
            this.name = name;
            this.kind = kind;
        }
    }

    private final TasksSpec spec;
    private final Map<String, LaneDraft> lanes = new LinkedHashMap<>();
    private final Map<LaneKind, NavigableMap<Integer, TaskRef>> ready = new EnumMap<>(LaneKind.class);
    private final Map<LaneKind, NavigableMap<Integer, TaskRef>> shortOfMemory = new EnumMap<>(LaneKind.class);
    private final Set<Integer> sharedEvents = new HashSet<>();

    IdleLanes(TasksSpec spec, Trace<RunState> trace) {
        this.spec = spec;
        for (String name : spec.scheduler().laneNames()) {
            lanes.put(
                    name, new LaneDraft(name, lanes.size() < spec.scheduler().streams() ? LaneKind.GPU : LaneKind.CPU));
        }
        for (LaneKind kind : LaneKind.values()) {
            ready.put(kind, new TreeMap<>());
            shortOfMemory.put(kind, new TreeMap<>());
        }
        int firstOfStep = 0;
        int lastDecision = Trace.START;
        for (int index = 0; index < trace.size(); index++) {
            Entry entry = trace.get(index);
            if (entry.event() instanceof GraphEvent change) {
                follow(change);
                lastDecision = index;
            } else if (entry.event() instanceof TaskEvent work && lanes.containsKey(work.lane())) {
                follow(work, index, entry.timeNanos());
            }
            if (index == trace.last() || trace.stepAt(index + 1) != entry.step()) {
                for (LaneDraft lane : lanes.values()) {
                    reconsider(lane, lastDecision, trace.timeAt(firstOfStep));
                }
                firstOfStep = index + 1;
            }
        }
    }

    /** A lane's stalls, if it is one of the scheduler's. */
    Optional<List<Span<TaskEvent.Stall>>> stallsOf(String lane) {
        return Optional.ofNullable(lanes.get(lane)).map(draft -> draft.stalls);
    }

    /** The events, other than stalls, that opened a span. Several lanes may owe theirs to the same one. */
    Set<Integer> sharedEvents() {
        return sharedEvents;
    }

    private void follow(GraphEvent change) {
        int task = change.task().index();
        // A damaged file may name any task, and is refused for that once its run is built.
        for (LaneKind kind : task >= 0 && task < spec.tasks().size()
                ? spec.tasks().get(task).node().kinds()
                : Set.<LaneKind>of()) {
            queue(ready, kind).remove(task);
            queue(shortOfMemory, kind).remove(task);
            if (change.state() == TaskState.READY || change.state() == TaskState.WAITING_FOR_MEMORY) {
                queue(change.state() == TaskState.READY ? ready : shortOfMemory, kind)
                        .put(task, change.task());
            }
        }
        if (change instanceof GraphEvent.Place place && lanes.containsKey(place.lane())) {
            requireNonNull(lanes.get(place.lane())).taken = true;
        }
    }

    private void follow(TaskEvent work, int index, long nanos) {
        LaneDraft lane = requireNonNull(lanes.get(work.lane()));
        if (work instanceof TaskEvent.Start) {
            close(lane, nanos);
            lane.logged = null;
        } else if (work instanceof TaskEvent.Finish) {
            lane.taken = false;
            lane.sinceNanos = nanos;
        } else if (work instanceof TaskEvent.Stall stall && stall.subject() instanceof TaskRef next) {
            lane.logged = stall;
            lane.cause = new Cause(next, stall.waited());
            lane.sinceEvent = index;
        }
    }

    private void reconsider(LaneDraft lane, int event, long stepNanos) {
        // On a real device, several tasks may end before the scheduler decides anything.
        if (lane.taken || !queue(ready, lane.kind).isEmpty()) {
            return;
        }
        Cause cause = causeNow(lane);
        if (lane.cause != null && cause != null && lane.cause.waited().equals(cause.waited())) {
            return;
        }
        long nanos = Math.max(stepNanos, lane.sinceNanos);
        boolean began = lane.cause == null || nanos > lane.sinceNanos;
        close(lane, nanos);
        lane.cause = cause;
        lane.sinceNanos = nanos;
        if (began && cause != null) {
            lane.sinceEvent = event;
            sharedEvents.add(event);
        }
    }

    private @Nullable Cause causeNow(LaneDraft lane) {
        TaskEvent.Stall logged = lane.logged;
        boolean blamesMemory = logged != null && logged.waited().cause() == Wait.Cause.MEMORY;
        NavigableMap<Integer, TaskRef> couldUseIt = queue(shortOfMemory, lane.kind);
        Cause asLogged = logged == null ? null : new Cause((TaskRef) logged.subject(), logged.waited());
        if (!couldUseIt.isEmpty()) {
            return blamesMemory
                            && couldUseIt.containsKey(
                                    requireNonNull(asLogged).task().index())
                    ? asLogged
                    : new Cause(couldUseIt.firstEntry().getValue(), new Wait(Wait.Cause.MEMORY, Optional.empty()));
        }
        LaneKind other = lane.kind == LaneKind.GPU ? LaneKind.CPU : LaneKind.GPU;
        Optional<Cause> elsewhere = Stream.of(queue(ready, other), queue(shortOfMemory, other))
                .filter(tasks -> !tasks.isEmpty())
                .findFirst()
                .map(tasks ->
                        new Cause(tasks.firstEntry().getValue(), new Wait(Wait.Cause.BUSY_LANE, Optional.empty())));
        if (asLogged == null) {
            return elsewhere.orElse(null);
        }
        return blamesMemory
                ? elsewhere.orElse(new Cause(asLogged.task(), new Wait(Wait.Cause.DEPENDENCY, Optional.empty())))
                : asLogged;
    }

    private static void close(LaneDraft lane, long nanos) {
        if (lane.cause != null && nanos > lane.sinceNanos) {
            lane.stalls.add(new Span<>(
                    lane.sinceNanos,
                    nanos,
                    lane.sinceEvent,
                    new TaskEvent.Stall(lane.cause.task(), lane.name, lane.cause.waited(), nanos - lane.sinceNanos)));
        }
        lane.cause = null;
    }

    private static NavigableMap<Integer, TaskRef> queue(
            Map<LaneKind, NavigableMap<Integer, TaskRef>> byKind, LaneKind kind) {
        return requireNonNull(byKind.get(kind));
    }
}
