package org.splitswap.runtime.exec;

import java.util.List;
import java.util.function.Supplier;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.device.Job;

/**
 * Work for one lane.
 *
 * @param job is asked for at submission, which is when handles become sub-buffers
 * @param atStart events of the task's maker, to be logged when it starts
 * @param atEnd the same for when it ends
 */
public record Task(
        Subject subject, Lane lane, List<Dependency> after, Supplier<Job> job, List<Event> atStart, List<Event> atEnd) {
    /** A task that must end first, and why. */
    public record Dependency(Ticket on, Wait.Cause cause) {}

    public Task(Subject subject, Lane lane, List<Dependency> after, Supplier<Job> job) {
        this(subject, lane, after, job, List.of(), List.of());
    }
}
