package org.splitswap.run.result;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.scenario.TasksSpec;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.SchedulerSettings;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.runtime.sched.TaskState;

/** A task graph, and what became of each task. */
public final class GraphResult {
    /** One try of a task. {@code lane} is an index into the timeline's lanes. */
    public record Try(int lane, Span<Subject> span) {}

    private final TasksSpec spec;
    private final TaskGraph graph;
    private final int[] byRank;
    private final List<Integer> criticalPath;
    private final List<List<Try>> tries;

    private final LaneTies ties;

    GraphResult(TasksSpec spec, TaskGraph graph, Trace<RunState> trace, Timeline timeline) {
        ties = new LaneTies(graph, spec.scheduler(), trace);
        this.spec = spec;
        this.graph = graph;
        List<Integer> ranks = graph.ranks(spec.scheduler().policy());
        byRank = new int[ranks.size()];
        IntStream.range(0, byRank.length).forEach(task -> byRank[ranks.get(task)] = task);
        criticalPath = graph.criticalPath();
        tries = Stream.<List<Try>>generate(ArrayList::new).limit(graph.size()).toList();
        for (int lane = 0; lane < timeline.lanes().size(); lane++) {
            for (Span<Subject> span : timeline.lanes().get(lane).work().spans()) {
                if (span.what() instanceof TaskRef task) {
                    tries.get(task.index()).add(new Try(lane, span));
                }
            }
        }
        tries.forEach(
                ofTask -> ofTask.sort(Comparator.comparingInt(one -> one.span().startEvent())));
    }

    public TaskGraph graph() {
        return graph;
    }

    public SchedulerSettings settings() {
        return spec.scheduler();
    }

    public LaneTies ties() {
        return ties;
    }

    public List<Integer> criticalPath() {
        return Collections.unmodifiableList(criticalPath);
    }

    /** A task's tries, in order. */
    public List<Try> tries(int task) {
        return Collections.unmodifiableList(tries.get(task));
    }

    public Optional<Try> lastTry(int task) {
        return tries(task).stream().reduce((earlier, later) -> later);
    }

    public LaneKind kindOf(Try one) {
        return one.lane() < settings().streams() ? LaneKind.GPU : LaneKind.CPU;
    }

    /** Whether a task only takes time, where a real device ran it. */
    public boolean isStandIn(int task, DeviceInfo device) {
        return device.isMeasured() && spec.tasks().get(task).cluster().isEmpty();
    }

    /** Whether the scenario itself makes try number {@code tries} fail. */
    public boolean isMadeToFail(int task, int tries) {
        return tries <= spec.tasks().get(task).fails();
    }

    /** The tasks that are ready or waiting for memory, the next to go first. */
    public Stream<Integer> readyQueue(GraphState state) {
        return IntStream.of(byRank)
                .filter(task -> state.of(task) == TaskState.READY || state.of(task) == TaskState.WAITING_FOR_MEMORY)
                .boxed();
    }
}
