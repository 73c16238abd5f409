package org.splitswap.run.result;

/** A run as a user leaves it: with their marks, and at their cursor. */
public record SavedRun(Run run, Marks marks, int cursor) {
    /** A run that nobody has looked at yet. */
    public static SavedRun fresh(Run run) {
        return new SavedRun(run, Marks.NONE, run.trace().endOfStep(1));
    }
}
