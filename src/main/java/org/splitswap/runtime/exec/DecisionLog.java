package org.splitswap.runtime.exec;

import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.EventSink;
import org.splitswap.base.trace.Moment;
import org.splitswap.base.trace.Origin;
import org.splitswap.base.trace.TraceBuilder;

/** The coordinator's place in the run. Whatever the coordinator decides is logged at this moment. */
public final class DecisionLog {
    private final EventSink sink;
    private Moment now;
    private boolean withinStep;
    private @Nullable Origin origin;

    public DecisionLog(EventSink sink) {
        this.sink = sink;
        now = sink.newCause(0);
    }

    /** Starts a step with a cause of its own. The clock stands still while no task runs. */
    public void newStep() {
        now = sink.newCause(now.timeNanos());
    }

    /** A log that nobody reads, for warming up. */
    public static DecisionLog unread() {
        return new DecisionLog(new TraceBuilder<>(0, (state, event) -> state));
    }

    /** Runs tasks whose ends open no steps of their own, because they are only a means to the current one. */
    void withinThisStep(Runnable tasks) {
        withinStep = true;
        try {
            tasks.run();
        } finally {
            withinStep = false;
        }
    }

    public void record(Event event) {
        sink.add(now, EventSink.Phase.DECIDING, event, origin);
    }

    /** Does something on behalf of a line of a program. The events and the tasks that it makes have that origin. */
    public void from(Origin call, Runnable work) {
        Origin outer = origin;
        origin = call;
        try {
            work.run();
        } finally {
            origin = outer;
        }
    }

    @Nullable
    Origin origin() {
        return origin;
    }

    public Moment now() {
        return now;
    }

    EventSink sink() {
        return sink;
    }

    /** Takes note of something that ended at {@code endNanos} and was noticed at {@code seenNanos}. */
    Moment noticed(long endNanos, long seenNanos) {
        Moment end = new Moment(endNanos, sink.newCause(endNanos).cause(), !withinStep);
        now = end.delayedTo(Math.max(seenNanos, now.timeNanos()));
        return end;
    }

    void newStepAt(long timeNanos) {
        advanceTo(timeNanos);
        newStep();
    }

    void advanceTo(long timeNanos) {
        now = now.delayedTo(timeNanos);
    }
}
