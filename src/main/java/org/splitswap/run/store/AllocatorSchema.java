package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;

/** What one family of allocators adds to a saved run. {@link PoolSchema} has what they share. */
interface AllocatorSchema {
    static AllocatorSchema of(AllocatorKind allocator) {
        return switch (allocator) {
            case BUDDY -> new BuddySchema();

            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT -> new FitSchema();

            case ARENA -> new FitSchema();

            case SLAB -> new SlabSchema();

            case TLSF -> new TlsfSchema();

            case PYTORCH -> new CachingSchema();
        };
    }

    /** Its own events, always as the same objects. No two events of any family share a word. */
    List<EventSchema<?>> events();

    /** Adds whatever a starting state has beyond its layout, its {@code blocks} and its {@code free} extents. */
    default void put(PoolView start, ObjectNode out) {}

    /** The state that was stored. A live run has lost its beginning, so this need not be an empty pool. */
    PoolView state(PoolLayout layout, List<Block> blocks, List<Extent> free, Fields in);

    /** Refuses, with {@link EventRules#require}, an event that its sentence or its picture would trip over. */
    void check(PoolEvent event, PoolView before, PoolView after);
}
