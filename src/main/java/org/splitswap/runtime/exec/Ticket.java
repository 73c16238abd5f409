package org.splitswap.runtime.exec;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Moment;
import org.splitswap.base.trace.Origin;
import org.splitswap.runtime.device.Device;

/** A task that the executor has taken on. It refers to no earlier task, so an endless run forgets what has finished. */
public final class Ticket {
    private final Subject subject;
    private final Lane lane;

    Device.@Nullable Submission submission;

    @Nullable
    Moment ended;

    long nanos;

    /** An event for the task's start that was thought of after the task was made. */
    record Note(Event event, @Nullable Origin origin) {}

    List<Note> notes = List.of();

    Ticket(Subject subject, Lane lane) {
        this.subject = subject;
        this.lane = lane;
    }

    public Subject subject() {
        return subject;
    }

    public Lane lane() {
        return lane;
    }

    public boolean hasEnded() {
        return ended != null;
    }

    Moment end() {
        return requireNonNull(ended);
    }

    /** How long it ran. */
    public long nanos() {
        return nanos;
    }
}
