package org.splitswap.runtime.sched;

/** Where a task of a graph is in its life. */
public enum TaskState {
    PENDING,
    READY,
    WAITING_FOR_MEMORY,
    RUNNING,
    DONE,
    FAILED,
    /** An ancestor failed. */
    BLOCKED,
    CANCELLED
}
