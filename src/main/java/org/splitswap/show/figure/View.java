package org.splitswap.show.figure;

import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;

/** The views that can be exported. */
public enum View {
    TIMELINE,
    POOL,
    HISTORY,
    MAP,
    GRAPH,
    CHART,
    WARP;

    /** Whether a run has anything to show in this view. */
    public boolean suits(Run run) {
        return switch (this) {
            case TIMELINE -> !run.timeline().isEmpty();
            case POOL, CHART -> run.launch().isEmpty();
            case HISTORY ->
                (run.launch().isEmpty() && run.scenario().isPoolOnly())
                        || run.trace()
                                .next(Trace.START, PoolEvent.class::isInstance)
                                .isPresent();
            case WARP -> run.launch().isPresent();
            case GRAPH -> run.tasks().isPresent();
            case MAP -> run.map().filter(map -> !map.frames().isEmpty()).isPresent();
        };
    }

    public static View usualFor(Run run) {
        return WARP.suits(run) ? WARP : TIMELINE.suits(run) && !run.scenario().isPoolOnly() ? TIMELINE : POOL;
    }
}
