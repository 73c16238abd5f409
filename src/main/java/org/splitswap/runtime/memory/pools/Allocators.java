package org.splitswap.runtime.memory.pools;

import java.util.function.Consumer;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.arena.ArenaPool;
import org.splitswap.runtime.memory.buddy.BuddyPool;
import org.splitswap.runtime.memory.caching.CachingAllocator;
import org.splitswap.runtime.memory.fit.FitPool;
import org.splitswap.runtime.memory.slab.SlabPool;
import org.splitswap.runtime.memory.tlsf.TlsfPool;

/** The one place that knows every allocator. */
public final class Allocators {
    private Allocators() {}

    /** A pool as it starts. */
    public static Allocator<?> create(PoolLayout layout, Consumer<PoolEvent> listener) {
        return switch (layout.allocator()) {
            case BUDDY -> new BuddyPool(layout, listener);

            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT -> new FitPool(layout, listener);

            case SLAB -> new SlabPool(layout, listener);

            case TLSF -> new TlsfPool(layout, listener);

            case ARENA -> new ArenaPool(layout, listener);

            case PYTORCH -> new CachingAllocator(layout, listener);
        };
    }

    public static PoolView start(PoolLayout layout) {
        return create(layout, event -> {}).view();
    }
}
