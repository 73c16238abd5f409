package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.arena.ArenaEvent;
import org.splitswap.runtime.memory.arena.ArenaState;
import org.splitswap.runtime.memory.fit.FitEvent;
import org.splitswap.runtime.memory.fit.FitState;

/** The events and states of the fits, and of the arena, in a saved run. */
final class FitSchema implements AllocatorSchema {
    private static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>(
                    "hole-search",
                    FitEvent.HoleSearch.class,
                    FitSchema::putSearch,
                    in -> new FitEvent.HoleSearch(
                            in.text("name"),
                            PoolSchema.amount(in, "needs", 1),
                            in.count("start"),
                            in.count("searched"),
                            in.optional("chosen").map(PoolSchema::extent))),
            new EventSchema<>(
                    "neighbour-test",
                    FitEvent.NeighbourTest.class,
                    (event, out) -> PoolSchema.put(event.extent(), out)
                            .put("below", Keywords.of(event.below()))
                            .put("above", Keywords.of(event.above())),
                    in -> new FitEvent.NeighbourTest(
                            PoolSchema.extent(in),
                            in.word("below", FitEvent.Neighbour.class),
                            in.word("above", FitEvent.Neighbour.class))),
            new EventSchema<>(
                    "merge-holes",
                    FitEvent.Coalesce.class,
                    (event, out) -> PoolSchema.put(event.extent(), out),
                    in -> new FitEvent.Coalesce(PoolSchema.extent(in))),
            new EventSchema<>(
                    "arena-skip",
                    ArenaEvent.SkipRest.class,
                    (event, out) -> PoolSchema.put(event.extent(), out)
                            .put("name", event.name())
                            .put("needs", event.needs()),
                    in -> new ArenaEvent.SkipRest(
                            PoolSchema.extent(in), in.text("name"), PoolSchema.amount(in, "needs", 1))),
            new EventSchema<>(
                    "arena-reset",
                    ArenaEvent.Rewind.class,
                    (event, out) -> PoolSchema.put(event.extent(), out),
                    in -> new ArenaEvent.Rewind(PoolSchema.extent(in))));

    @Override
    public List<EventSchema<?>> events() {
        return EVENTS;
    }

    @Override
    public void put(PoolView start, ObjectNode out) {
        if (start instanceof FitState pool) {
            out.set("free", Fields.array(pool.freeList().all(), hole -> PoolSchema.put(hole, Fields.object())));
            if (pool.rover() != FitState.HEAD) {
                out.put("rover", pool.rover());
            }
        } else {
            out.put("pointer", ((ArenaState) start).pointer());
        }
    }

    @Override
    public PoolView state(PoolLayout layout, List<Block> blocks, List<Extent> free, Fields in) {
        return layout.allocator().isFit()
                ? FitState.of(
                        layout,
                        blocks,
                        free,
                        in.json().has("rover") ? PoolSchema.amount(in, "rover", 0) : FitState.HEAD)
                : ArenaState.of(layout, blocks, PoolSchema.amount(in, "pointer", 0));
    }

    /** The states refuse what would change them wrongly, which leaves the events that change nothing. */
    @Override
    public void check(PoolEvent event, PoolView before, PoolView after) {
        EventRules.require(
                !(event instanceof FitEvent) || before instanceof FitState, "a free list that the pool does not have");
        EventRules.require(
                !(event instanceof ArenaEvent) || before instanceof ArenaState,
                "a pointer that the pool does not have");
        if (!(before instanceof FitState pool)) {
            return;
        }
        if (event instanceof FitEvent.HoleSearch search) {
            boolean possible = search.chosen()
                    .map(hole -> pool.hasHole(hole) && hole.size() >= search.needs())
                    .orElse(pool.largestFree() < search.needs());
            EventRules.require(
                    possible
                            && search.start() == pool.searchStart()
                            && search.searched() == pool.searchedFor(search.chosen()),
                    "a search that the free list does not allow");
        } else if (event instanceof FitEvent.NeighbourTest test) {
            Extent hole = test.extent();
            EventRules.require(
                    pool.hasHole(hole) && test.below() == pool.below(hole) && test.above() == pool.above(hole),
                    "a neighbour that is not there");
        } else if (event instanceof PoolEvent.Allocate allocate) {
            EventRules.require(
                    allocate.hole() == pool.holeAt(allocate.extent().offset()).size(), "a hole that is not there");
        }
    }

    private static void putSearch(FitEvent.HoleSearch search, ObjectNode out) {
        out.put("name", search.name())
                .put("needs", search.needs())
                .put("start", search.start())
                .put("searched", search.searched());
        search.chosen().ifPresent(hole -> PoolSchema.put(hole, out.putObject("chosen")));
    }
}
