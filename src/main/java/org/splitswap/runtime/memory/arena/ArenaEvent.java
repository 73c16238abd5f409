package org.splitswap.runtime.memory.arena;

import java.util.Optional;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;

/** The decisions that only an arena makes. */
public sealed interface ArenaEvent extends PoolEvent.OnExtent {
    /** A request does not fit in {@code extent}, the rest of the pointer's segment, so the pointer goes on to the next. */
    record SkipRest(Extent extent, String name, long needs) implements ArenaEvent {
        @Override
        public Optional<String> owner() {
            return Optional.of(name);
        }
    }

    /** The last block has been freed, so the pointer goes back to the start. {@code extent} is all that it had passed. */
    record Rewind(Extent extent) implements ArenaEvent {}
}
