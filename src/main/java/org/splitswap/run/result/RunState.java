package org.splitswap.run.result;

import java.util.Optional;
import java.util.OptionalLong;
import org.splitswap.base.trace.Event;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.pools.Allocators;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.WarpEvent;

/**
 * Everything that events change.
 *
 * @param group present for a launch, which leaves the rest alone
 */
public record RunState(PoolView pool, RingState ring, GraphState graph, Optional<GroupState> group) {
    public RunState(PoolView pool, RingState ring, GraphState graph) {
        this(pool, ring, graph, Optional.empty());
    }

    /** A launch takes nothing from a pool, so it has the smallest. */
    public static RunState of(GroupState group) {
        return new RunState(
                Allocators.start(PoolSpec.DEFAULT.withSize(OptionalLong.of(1)).layout()),
                RingState.of(0),
                GraphState.pending(0),
                Optional.of(group));
    }

    public RunState apply(Event event) {
        if (event instanceof PoolEvent change) {
            return withPool(pool.apply(change));
        }
        if (event instanceof WarpEvent change) {
            return new RunState(
                    pool, ring, graph, Optional.of(group.orElseThrow().apply(change)));
        }
        return event instanceof GraphEvent change
                ? new RunState(pool, ring, graph.apply(change), group)
                : new RunState(pool, ring.apply(event), graph, group);
    }

    public RunState withPool(PoolView changed) {
        return new RunState(changed, ring, graph, group);
    }
}
