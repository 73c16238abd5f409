package org.splitswap.runtime.memory.pools;

import java.util.function.Consumer;
import org.splitswap.base.BadInputException;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.arena.ArenaPool;
import org.splitswap.runtime.memory.buddy.BuddyPool;
import org.splitswap.runtime.memory.caching.CachingAllocator;
import org.splitswap.runtime.memory.fit.FitPool;

/** The one place that knows every allocator. */
public final class Allocators {
    private Allocators() {}

    /** A pool as it starts. */
    public static Allocator<?> create(PoolLayout layout, Consumer<PoolEvent> listener) {
        return switch (layout.allocator()) {
            case BUDDY -> new BuddyPool(layout, listener);

            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT -> new FitPool(layout, listener);

            case SLAB -> throw notYet(layout);

            case TLSF -> throw notYet(layout);

            case ARENA -> new ArenaPool(layout, listener);

            case PYTORCH -> new CachingAllocator(layout, listener);
        };
    }

    public static PoolView start(PoolLayout layout) {
        return create(layout, event -> {}).view();
    }

    private static BadInputException notYet(PoolLayout layout) {
        return new BadInputException("there is no " + layout.allocator().word() + " allocator yet");
    }
}
