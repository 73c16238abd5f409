package org.splitswap.runtime.exec;

import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Journal;
import org.splitswap.base.trace.Moment;
import org.splitswap.base.trace.Recorder;

/** The coordinator's place in the run. Whatever the coordinator decides is logged at this moment. */
public final class Logbook {
    private final Journal journal;
    private Moment now;
    private boolean withinStep;

    public Logbook(Journal journal) {
        this.journal = journal;
        now = journal.newCause(0);
    }

    /** Starts a step with a cause of its own. The clock stands still while no task runs. */
    public void newStep() {
        now = journal.newCause(now.timeNanos());
    }

    /** A logbook that nobody reads, for rehearsals. */
    public static Logbook unread() {
        return new Logbook(new Recorder<>(0, (state, event) -> state));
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
        journal.add(now, Journal.Phase.DECIDING, event);
    }

    public Moment now() {
        return now;
    }

    Journal journal() {
        return journal;
    }

    /** Takes note of something that ended at {@code endNanos} and was noticed at {@code seenNanos}. */
    Moment noticed(long endNanos, long seenNanos) {
        Moment end = new Moment(endNanos, journal.newCause(endNanos).cause(), !withinStep);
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
