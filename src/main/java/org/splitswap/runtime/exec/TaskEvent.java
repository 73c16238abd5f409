package org.splitswap.runtime.exec;

import org.splitswap.base.trace.Event;

/** What the executor does with a task. */
public sealed interface TaskEvent extends Event {
    Subject subject();

    String lane();

    /** A task joins its lane's queue. */
    record Submit(Subject subject, String lane) implements TaskEvent {}

    /** A task starts, now that the last thing it waited for is over. */
    record Start(Subject subject, String lane, Wait waited) implements TaskEvent {}

    /** A task ends, having run for {@code nanos}. */
    record Finish(Subject subject, String lane, long nanos) implements TaskEvent {}

    /** A lane falls idle for {@code nanos}, because its next task must wait. */
    record Stall(Subject subject, String lane, Wait waited, long nanos) implements TaskEvent {}
}
