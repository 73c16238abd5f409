package org.splitswap.run.engine;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.splitswap.base.trace.Event;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;

/** The views that the allocator has made for events that are not sealed yet, so that the trace need not make them again. */
final class KnownPools {
    private record Known(PoolEvent event, PoolView after) {}

    private final Queue<Known> unsealed = new ArrayDeque<>();

    void add(PoolEvent event, PoolView after) {
        unsealed.add(new Known(event, after));
    }

    /** The same as {@link RunState#apply}, for events in the order in which they are sealed. */
    RunState apply(RunState state, Event event) {
        return !unsealed.isEmpty() && Objects.equals(unsealed.element().event(), event)
                ? state.withPool(unsealed.remove().after())
                : state.apply(event);
    }
}
