package org.splitswap.runtime.sched;

import java.util.Comparator;
import java.util.function.ToIntFunction;

/** How ready tasks are ordered, after their priority, and which idle lane each gets. */
public enum Policy {
    /** In file order, on the lane that has worked least. */
    LEAST_LOADED,
    /** In file order, on a stream if one is idle. */
    GPU_FIRST,
    /** In file order, on a worker if one is idle. */
    CPU_FIRST,
    /** In file order, on the next lane in turn. */
    ROUND_ROBIN,
    /** The shortest first, on the lane that has worked least. */
    SHORTEST_FIRST,
    /** The longest remaining path first, where it would finish first. */
    CRITICAL_PATH;

    /** A task's place in this policy's order: the lower, the sooner. */
    long orderOf(TaskGraph graph, int task) {
        return switch (this) {
            case SHORTEST_FIRST -> graph.task(task).shortestNanos();
            case CRITICAL_PATH -> -graph.remainingNanos(task);
            default -> 0;
        };
    }

    /** Orders idle lanes for a task, the best first. */
    Comparator<Lanes.LaneLoad> preference(GraphTask task, ToIntFunction<Lanes.LaneLoad> turnsAway) {
        Comparator<Lanes.LaneLoad> leastLoaded =
                Comparator.comparingLong(Lanes.LaneLoad::workedNanos).thenComparing(Lanes.LaneLoad::kind);
        return switch (this) {
            case LEAST_LOADED, SHORTEST_FIRST -> leastLoaded;
            case GPU_FIRST -> Comparator.comparing(Lanes.LaneLoad::kind).thenComparing(leastLoaded);
            case CPU_FIRST ->
                Comparator.comparing(Lanes.LaneLoad::kind).reversed().thenComparing(leastLoaded);
            case ROUND_ROBIN -> Comparator.comparingInt(turnsAway);
            case CRITICAL_PATH ->
                Comparator.<Lanes.LaneLoad>comparingLong(load -> task.nanosOn(load.kind()))
                        .thenComparing(leastLoaded);
        };
    }
}
