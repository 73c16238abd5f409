package org.splitswap.show.figure;

import org.splitswap.run.result.Run;

/** The views that can be exported. */
public enum View {
    TIMELINE,
    POOL,
    MAP,
    GRAPH,
    CHART,
    WARP;

    /** Whether a run has anything to show in this view. */
    public boolean suits(Run run) {
        return switch (this) {
            case TIMELINE -> !run.timeline().isEmpty();
            case POOL, CHART -> run.launch().isEmpty();
            case WARP -> run.launch().isPresent();
            case GRAPH -> run.tasks().isPresent();
            case MAP -> run.map().filter(map -> !map.frames().isEmpty()).isPresent();
        };
    }

    public static View usualFor(Run run) {
        return WARP.suits(run) ? WARP : TIMELINE.suits(run) && !run.scenario().isPoolOnly() ? TIMELINE : POOL;
    }
}
