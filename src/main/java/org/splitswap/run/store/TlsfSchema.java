package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.tlsf.TlsfEvent;
import org.splitswap.runtime.memory.tlsf.TlsfState;

/** TLSF's events and states in a saved run. */
final class TlsfSchema implements AllocatorSchema {
    private static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>(
                    "tlsf-search",
                    TlsfEvent.Search.class,
                    (event, out) -> {
                        out.put("name", event.name()).put("wanted", event.blockSize());
                        event.hole().ifPresent(hole -> PoolSchema.put(hole, out.putObject("hole")));
                    },
                    in -> new TlsfEvent.Search(
                            in.text("name"),
                            PoolSchema.amount(in, "wanted", 1),
                            in.optional("hole").map(PoolSchema::extent))),
            new EventSchema<>(
                    "tlsf-split",
                    TlsfEvent.Split.class,
                    (event, out) -> PoolSchema.put(event.extent(), out)
                            .put("name", event.name())
                            .put("wanted", event.blockSize()),
                    in -> new TlsfEvent.Split(
                            PoolSchema.extent(in), in.text("name"), PoolSchema.amount(in, "wanted", 1))),
            new EventSchema<>(
                    "tlsf-merge",
                    TlsfEvent.Merge.class,
                    (event, out) -> PoolSchema.put(
                            event.neighbour(),
                            PoolSchema.put(event.extent(), out).putObject("neighbour")),
                    in -> new TlsfEvent.Merge(PoolSchema.extent(in), PoolSchema.extent(in.part("neighbour")))),
            new EventSchema<>(
                    "tlsf-insert",
                    TlsfEvent.Insert.class,
                    (event, out) -> PoolSchema.put(event.extent(), out),
                    in -> new TlsfEvent.Insert(PoolSchema.extent(in))));

    @Override
    public List<EventSchema<?>> events() {
        return EVENTS;
    }

    /** The holes once more, since their addresses do not give their order in the lists. */
    @Override
    public void put(PoolView start, ObjectNode out) {
        TlsfState state = (TlsfState) start;
        out.set(
                "filed",
                Fields.array(state.lists().inOrderOfInsertion(), hole -> PoolSchema.put(hole, Fields.object())));
        state.unfiled().ifPresent(hole -> PoolSchema.put(hole, out.putObject("unfiled")));
    }

    @Override
    public PoolView state(PoolLayout layout, List<Block> blocks, List<Extent> free, Fields in) {
        return TlsfState.of(
                layout,
                blocks,
                in.list("filed", PoolSchema::extent),
                in.optional("unfiled").map(PoolSchema::extent));
    }

    /** The state itself refuses a change that does not suit it. */
    @Override
    public void check(PoolEvent event, PoolView before, PoolView after) {
        boolean common = event.getClass().getDeclaringClass() == PoolEvent.class
                && !(event instanceof PoolEvent.Defrag || event instanceof PoolEvent.Moved);
        EventRules.require(common || event instanceof TlsfEvent, "something that TLSF never does");
        if (event instanceof PoolEvent.RoundUp request) {
            EventRules.require(
                    request.requested() > 0 && request.blockSize() == before.blockSizeFor(request.requested()),
                    "a size that is not aligned");
        }
    }
}
