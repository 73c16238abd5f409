package org.splitswap.run;

import org.splitswap.pipeline.RingState;
import org.splitswap.pool.PoolEvent;
import org.splitswap.pool.PoolState;
import org.splitswap.trace.Event;

/** Everything that events change. */
public record RunState(PoolState pool, RingState ring) {
    RunState apply(Event event) {
        return event instanceof PoolEvent change
                ? new RunState(pool.apply(change), ring)
                : new RunState(pool, ring.apply(event));
    }
}
