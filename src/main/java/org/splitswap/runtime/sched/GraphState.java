package org.splitswap.runtime.sched;

import java.util.Arrays;
import java.util.Collections;

/** The state of every task at one instant. It is a persistent array: a change copies one chunk and shares the rest. */
public final class GraphState {
    /** About the square root of the most tasks, which keeps both copies small. */
    private static final int CHUNK = 256;

    private final TaskState[][] chunks;

    private GraphState(TaskState[][] chunks) {
        this.chunks = chunks;
    }

    public static GraphState pending(int tasks) {
        TaskState[] chunk = new TaskState[Math.min(tasks, CHUNK)];
        Arrays.fill(chunk, TaskState.PENDING);
        return new GraphState(
                Collections.nCopies((tasks + CHUNK - 1) / CHUNK, chunk).toArray(TaskState[][]::new));
    }

    public TaskState of(int task) {
        return chunks[task / CHUNK][task % CHUNK];
    }

    public GraphState apply(GraphEvent event) {
        int task = event.task().index();
        TaskState[][] changed = chunks.clone();
        changed[task / CHUNK] = changed[task / CHUNK].clone();
        changed[task / CHUNK][task % CHUNK] = event.state();
        return new GraphState(changed);
    }
}
