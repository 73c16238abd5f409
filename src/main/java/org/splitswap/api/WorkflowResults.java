package org.splitswap.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.show.narrate.OutOfMemorySentences;

/** Reads each task's result off a trace. */
final class WorkflowResults {
    private WorkflowResults() {}

    static Map<String, Workflow.Result> of(
            TaskGraph graph, PoolLayout layout, Trace<Integer> trace, GraphState end, Map<Integer, Throwable> thrown) {
        Map<Integer, List<Entry>> finishes = new HashMap<>();
        Map<Integer, Throwable> failures = new HashMap<>(thrown);
        for (int index = 0; index < trace.size(); index++) {
            Entry entry = trace.get(index);
            if (entry.event() instanceof TaskEvent.Finish finish && finish.subject() instanceof TaskRef task) {
                finishes.computeIfAbsent(task.index(), absent -> new ArrayList<>())
                        .add(entry);
            } else if (entry.event() instanceof GraphEvent.Deadlock deadlock) {
                // Only running tasks hold blocks, and none is running.
                failures.put(
                        deadlock.task().index(),
                        new NoSuchElementException(OutOfMemorySentences.reason(
                                deadlock.task().name(), deadlock.noFit(), BuddyState.empty(layout))));
            }
        }
        Map<String, Workflow.Result> results = new LinkedHashMap<>();
        for (int task = 0; task < graph.size(); task++) {
            List<Entry> tries = finishes.getOrDefault(task, List.of());
            Optional<TaskEvent.Finish> last = tries.stream()
                    .map(entry -> (TaskEvent.Finish) entry.event())
                    .reduce((earlier, later) -> later);
            Duration ended = Duration.ofNanos(
                    tries.stream().mapToLong(Entry::timeNanos).max().orElse(0));
            results.put(
                    graph.task(task).name(),
                    new Workflow.Result(
                            Workflow.State.valueOf(end.of(task).name()),
                            tries.size(),
                            last.map(TaskEvent.Finish::lane).orElse(""),
                            ended.minusNanos(last.map(TaskEvent.Finish::nanos).orElse(0L)),
                            ended,
                            Optional.ofNullable(failures.get(task))));
        }
        return Collections.unmodifiableMap(results);
    }
}
