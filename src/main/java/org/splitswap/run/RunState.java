package org.splitswap.run;

import org.splitswap.pipeline.RingState;
import org.splitswap.pool.PoolEvent;
import org.splitswap.pool.PoolState;
import org.splitswap.sched.GraphEvent;
import org.splitswap.sched.GraphState;
import org.splitswap.trace.Event;

/** Everything that events change. */
public record RunState(PoolState pool, RingState ring, GraphState graph) {
    public RunState apply(Event event) {
        if (event instanceof PoolEvent change) {
            return new RunState(pool.apply(change), ring, graph);
        }
        return event instanceof GraphEvent change
                ? new RunState(pool, ring, graph.apply(change))
                : new RunState(pool, ring.apply(event), graph);
    }
}
