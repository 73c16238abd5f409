package org.splitswap.runtime.sched;

import java.util.List;
import java.util.Optional;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.NoFit;

/** A task of a graph changes state. */
public sealed interface GraphEvent extends Event {
    TaskRef task();

    /** The task's state after this event. */
    TaskState state();

    /** Every dependency is done; {@code last} was the last of them, if it has any. */
    record Ready(TaskRef task, Optional<TaskRef> last) implements GraphEvent {
        @Override
        public TaskState state() {
            return TaskState.READY;
        }
    }

    /** A lane is idle for it, but its memory is not to be had. It holds no lane, and others may overtake it. */
    record WaitForMemory(TaskRef task, Shortage shortage) implements GraphEvent {
        @Override
        public TaskState state() {
            return TaskState.WAITING_FOR_MEMORY;
        }
    }

    /**
     * The policy gives it a lane.
     *
     * @param runnerUp the task that would have gone instead
     * @param choices how many idle lanes it could have had
     * @param workedNanos how long the chosen lane has worked so far
     */
    record Place(TaskRef task, String lane, LaneKind kind, Optional<TaskRef> runnerUp, int choices, long workedNanos)
            implements GraphEvent {
        @Override
        public TaskState state() {
            return TaskState.RUNNING;
        }
    }

    /** It has succeeded, at try number {@code tries}. */
    record Done(TaskRef task, int tries) implements GraphEvent {
        @Override
        public TaskState state() {
            return TaskState.DONE;
        }
    }

    /** Try number {@code tries} has failed. With a retry left, it is ready again. */
    record Fail(TaskRef task, int tries, boolean willRetry) implements GraphEvent {
        @Override
        public TaskState state() {
            return willRetry ? TaskState.READY : TaskState.FAILED;
        }
    }

    /**
     * Nothing runs that could return memory, so it fails. Reports and saved runs know this as {@code deadlock}, but no
     * sentence calls it that: the task holds nothing, so there is no circular wait.
     *
     * @param holders the largest blocks in use
     * @param otherHolders how many more there are
     */
    record Deadlock(TaskRef task, NoFit noFit, List<Block> holders, int otherHolders) implements GraphEvent {
        @Override
        public TaskState state() {
            return TaskState.FAILED;
        }
    }

    /** It will never run, because an ancestor failed. */
    record Blocked(TaskRef task, TaskRef failed) implements GraphEvent {
        @Override
        public TaskState state() {
            return TaskState.BLOCKED;
        }
    }

    /** The run was cancelled before it could start. */
    record Cancel(TaskRef task) implements GraphEvent {
        @Override
        public TaskState state() {
            return TaskState.CANCELLED;
        }
    }

    /** Why memory is not to be had. */
    sealed interface Shortage {}

    /** The pool has no block for it. */
    record PoolFull(NoFit noFit) implements Shortage {}

    /** Another task is having its turn with a reserved block. */
    record InUse(TaskRef by) implements Shortage {}

    /** Allocation is paused while blocks move. */
    record Defragmenting() implements Shortage {}
}
