package org.splitswap.show.figure.compare;

import org.splitswap.run.result.Run;

/** Ties the cursor of the run on screen to the operations of a comparison, in both directions. */
public final class Lockstep {
    private final Run run;

    private final Operations own;

    /** How many operations only make the blocks that the run starts with, as a snapshot's or a live run's do. */
    private final int unseen;

    /** The comparison has so many operations, of which the run's are the last. */
    public Lockstep(Run run, int operations) {
        this.run = run;
        own = Operations.of(run);
        unseen = Math.max(0, operations - own.count());
    }

    public Run run() {
        return run;
    }

    /** The operations that are done at a position of the run's cursor, and the share of the next that is. */
    public double operationAt(double position) {
        return unseen + own.operationAt(position);
    }

    /** The run's cursor after an operation or, for one that it does not have, after the nearest that it has. */
    public int cursorAfter(int operation) {
        return own.cursorAfter(operation - unseen);
    }
}
