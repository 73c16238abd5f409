package org.splitswap.run.result;

import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphState;

/** Everything that events change. */
public record RunState(PoolView pool, RingState ring, GraphState graph) {
    public RunState apply(Event event) {
        if (event instanceof PoolEvent change) {
            return withPool(pool.apply(change));
        }
        return event instanceof GraphEvent change
                ? new RunState(pool, ring, graph.apply(change))
                : new RunState(pool, ring.apply(event), graph);
    }

    public RunState withPool(PoolView changed) {
        return new RunState(changed, ring, graph);
    }
}
