package org.splitswap.show.narrate;

import org.splitswap.base.Times;
import org.splitswap.run.result.GraphResult;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.runtime.sched.TaskGraph;

/** Why one ready task goes before another. */
public final class Rankings {
    private Rankings() {}

    /** "before B, as it is shorter (2 ms against 3 ms)". */
    public static String whyBefore(GraphResult tasks, int own, int other) {
        TaskGraph graph = tasks.graph();
        GraphTask first = graph.task(own);
        GraphTask second = graph.task(other);
        String before = "before " + second.name();
        Policy policy = tasks.settings().policy();
        if (first.priority() != second.priority()) {
            return "%s, by its higher priority (%s against %s)".formatted(before, first.priority(), second.priority());
        }
        if (policy == Policy.SHORTEST_FIRST && first.shortestNanos() != second.shortestNanos()) {
            return "%s, as it is shorter (%s against %s)"
                    .formatted(before, Times.format(first.shortestNanos()), Times.format(second.shortestNanos()));
        }
        if (policy == Policy.CRITICAL_PATH && graph.remainingNanos(own) != graph.remainingNanos(other)) {
            return "%s, as its remaining path is longer (%s against %s)"
                    .formatted(
                            before, Times.format(graph.remainingNanos(own)), Times.format(graph.remainingNanos(other)));
        }
        return before + ", as it comes first in the file";
    }
}
