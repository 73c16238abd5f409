package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.Subtree;
import org.splitswap.runtime.memory.slab.SlabEvent;
import org.splitswap.runtime.memory.slab.SlabState;

/** The slab allocator's events and states in a saved run. Those of its buddy pool are {@link BuddySchema}'s. */
final class SlabSchema implements AllocatorSchema {
    private static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>(
                    "slab-lookup",
                    SlabEvent.Lookup.class,
                    (event, out) -> {
                        out.put("name", event.name()).put("objectSize", event.objectSize());
                        event.slab().ifPresent(page -> PoolSchema.put(page, out.putObject("slab")));
                    },
                    in -> new SlabEvent.Lookup(
                            in.text("name"), objectSize(in), in.optional("slab").map(PoolSchema::extent))),
            new EventSchema<>(
                    "slab-grow",
                    SlabEvent.Grow.class,
                    (event, out) -> put(event.extent(), event.objectSize(), out),
                    SlabSchema::grow),
            new EventSchema<>(
                    "slab-reap",
                    SlabEvent.Reap.class,
                    (event, out) -> put(event.extent(), event.objectSize(), out).put("byHand", event.byHand()),
                    in -> new SlabEvent.Reap(PoolSchema.extent(in), objectSize(in), in.flag("byHand"))),
            new EventSchema<>(
                    "slab-nothing-to-reap",
                    SlabEvent.NothingToReap.class,
                    (event, out) -> {},
                    in -> new SlabEvent.NothingToReap()));

    @Override
    public List<EventSchema<?>> events() {
        return EVENTS;
    }

    @Override
    public void put(PoolView start, ObjectNode out) {
        out.set(
                "slabs",
                Fields.array(
                        ((SlabState) start).slabs(), slab -> put(slab.page(), slab.objectSize(), Fields.object())));
    }

    @Override
    public PoolView state(PoolLayout layout, List<Block> blocks, List<Extent> free, Fields in) {
        SlabState state = SlabState.of(
                layout,
                in.list("slabs", SlabSchema::grow),
                blocks,
                free.stream().filter(hole -> hole.size() >= layout.minBlock()).toList());
        if (!state.holes().equals(free)) {
            throw new BadInputException("its slabs, blocks and holes do not make up its pool");
        }
        return state;
    }

    /** The state itself refuses a change that does not suit it. */
    @Override
    public void check(PoolEvent event, PoolView before, PoolView after) {
        boolean common = event.getClass().getDeclaringClass() == PoolEvent.class
                && !(event instanceof PoolEvent.Defrag || event instanceof PoolEvent.Moved);
        EventRules.require(
                common || event instanceof SlabEvent || event instanceof BuddyEvent,
                "something that the slab allocator never does");
        if (event instanceof PoolEvent.RoundUp request) {
            EventRules.require(
                    request.requested() > 0 && request.blockSize() == before.blockSizeFor(request.requested()),
                    "a size that is not of its class");
        } else if (event instanceof BuddyEvent.BuddyTest test) {
            Subtree tested = ((SlabState) before).pages().subtreeAt(test.extent());
            EventRules.require(tested.isFree() && tested.extent().equals(test.extent()), "pages that are not free");
        }
    }

    private static ObjectNode put(Extent page, long objectSize, ObjectNode out) {
        return PoolSchema.put(page, out).put("objectSize", objectSize);
    }

    private static SlabEvent.Grow grow(Fields in) {
        return new SlabEvent.Grow(PoolSchema.extent(in), objectSize(in));
    }

    private static long objectSize(Fields in) {
        return PoolSchema.amount(in, "objectSize", 1);
    }
}
