package org.splitswap.figure;

import org.splitswap.run.Run;

/** The views that can be exported. */
public enum View {
    TIMELINE,
    POOL,
    MAP;

    /** Whether a run has anything to show in this view. */
    public boolean suits(Run run) {
        return switch (this) {
            case TIMELINE -> !run.timeline().isEmpty();
            case POOL -> true;
            case MAP -> run.timeline().stats().isPresent();
        };
    }

    public static View usualFor(Run run) {
        return TIMELINE.suits(run) ? TIMELINE : POOL;
    }
}
