package org.splitswap.run.result;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.SchedulerSettings;
import org.splitswap.runtime.sched.TaskGraph;

/** Where the lane that had worked least was not the only one, so that a rule for ties made the choice. */
public final class LaneTies {
    /** The rule that chose among the idle lanes that had worked least. */
    public enum Tie {
        NONE,
        LOWER_NUMBER,
        STREAM_FIRST
    }

    private final Map<GraphEvent.Place, Tie> ties = new HashMap<>();

    LaneTies(TaskGraph graph, SchedulerSettings settings, Trace<RunState> trace) {
        List<String> lanes = settings.laneNames();
        long[] workedNanos = new long[lanes.size()];
        boolean[] taken = new boolean[lanes.size()];
        for (int index = 0; index < trace.size(); index++) {
            Event event = trace.get(index).event();
            if (event instanceof TaskEvent.Finish finish && lanes.contains(finish.lane())) {
                workedNanos[lanes.indexOf(finish.lane())] += finish.nanos();
                taken[lanes.indexOf(finish.lane())] = false;
            } else if (event instanceof GraphEvent.Place place
                    && lanes.contains(place.lane())
                    && place.task().index() >= 0
                    && place.task().index() < graph.size()) {
                taken[lanes.indexOf(place.lane())] = true;
                Set<LaneKind> usable = graph.task(place.task().index()).kinds();
                List<LaneKind> rivals = IntStream.range(0, lanes.size())
                        .filter(lane -> !taken[lane] && workedNanos[lane] == place.workedNanos())
                        .mapToObj(lane -> lane < settings.streams() ? LaneKind.GPU : LaneKind.CPU)
                        .filter(usable::contains)
                        .toList();
                if (!rivals.isEmpty()) {
                    ties.put(
                            place,
                            rivals.stream().allMatch(place.kind()::equals) ? Tie.LOWER_NUMBER : Tie.STREAM_FIRST);
                }
            }
        }
    }

    public Tie of(GraphEvent.Place place) {
        return ties.getOrDefault(place, Tie.NONE);
    }
}
