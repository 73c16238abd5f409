package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;

/** The buddy allocator's events and states in a saved run. */
final class BuddySchema implements AllocatorSchema {
    private static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>(
                    "split",
                    BuddyEvent.Split.class,
                    (event, out) -> PoolSchema.put(event.extent(), out)
                            .put("name", event.name())
                            .put("wanted", event.wanted())
                            .put("reason", Keywords.of(event.reason())),
                    in -> new BuddyEvent.Split(
                            extent(in),
                            in.text("name"),
                            in.whole("wanted"),
                            in.word("reason", BuddyEvent.SplitReason.class))),
            new EventSchema<>(
                    "buddy-test",
                    BuddyEvent.BuddyTest.class,
                    (event, out) -> PoolSchema.put(event.extent(), out).put("buddy", Keywords.of(event.verdict())),
                    in -> new BuddyEvent.BuddyTest(extent(in), in.word("buddy", BuddyEvent.Verdict.class))),
            new EventSchema<>(
                    "merge",
                    BuddyEvent.Merge.class,
                    (event, out) -> PoolSchema.put(event.extent(), out),
                    in -> new BuddyEvent.Merge(extent(in))));

    @Override
    public List<EventSchema<?>> events() {
        return EVENTS;
    }

    /** Free lists that are not by address are stored in their own order. */
    @Override
    public void put(PoolView start, ObjectNode out) {
        if (start instanceof BuddyState pool
                && pool.layout().conventions().freeList() != Conventions.FreeList.ADDRESS) {
            List<Extent> free = new ArrayList<>();
            for (long size = pool.layout().minBlock(); size <= pool.layout().maxBlock(); size *= 2) {
                free.addAll(pool.freeList(size, Integer.MAX_VALUE));
            }
            out.set("free", Fields.array(free, extent -> PoolSchema.put(extent, Fields.object())));
        }
    }

    @Override
    public PoolView state(PoolLayout layout, List<Block> blocks, List<Extent> free, Fields in) {
        blocks.forEach(block -> aligned(block.extent()));
        free.forEach(BuddySchema::aligned);
        return BuddyState.of(layout, blocks, free);
    }

    @Override
    public void check(PoolEvent event, PoolView before, PoolView after) {
        event.place().ifPresent(BuddySchema::aligned);
        if (event instanceof PoolEvent.Moved moved) {
            aligned(moved.from());
        } else if (event instanceof PoolEvent.Resize resize) {
            aligned(resize.before().extent());
        } else if (event instanceof BuddyEvent.BuddyTest test && test.verdict() == BuddyEvent.Verdict.IN_USE) {
            EventRules.require(
                    ((BuddyState) after)
                            .subtreeAt(test.extent().buddy())
                            .block()
                            .isPresent(),
                    "a buddy that is not in use");
        }
    }

    private static Extent extent(Fields in) {
        return aligned(PoolSchema.extent(in));
    }

    private static Extent aligned(Extent extent) {
        if (Long.bitCount(extent.size()) != 1 || extent.offset() % extent.size() != 0) {
            throw new BadInputException("a block is not aligned to its size");
        }
        return extent;
    }
}
