package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.caching.PythonLine;
import org.splitswap.runtime.memory.caching.Recording;

/** The events and states of PyTorch's cache in a saved run. */
final class CachingSchema implements AllocatorSchema {
    private static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>(
                    "cache-hit",
                    CachingEvent.Cached.class,
                    (event, out) -> put(event.pool(), event.extent(), out).put("name", event.name()),
                    in -> new CachingEvent.Cached(in.text("name"), pool(in), PoolSchema.extent(in))),
            new EventSchema<>(
                    "cache-miss",
                    CachingEvent.Miss.class,
                    (event, out) -> put(event.pool(), out)
                            .put("name", event.name())
                            .put("size", event.rounded())
                            .put("segment", event.segmentSize()),
                    in -> new CachingEvent.Miss(
                            in.text("name"),
                            pool(in),
                            PoolSchema.amount(in, "size", 1),
                            PoolSchema.amount(in, "segment", 1))),
            new EventSchema<>(
                    "new-segment",
                    CachingEvent.NewSegment.class,
                    (event, out) -> put(event.pool(), event.extent(), out),
                    in -> new CachingEvent.NewSegment(PoolSchema.extent(in), pool(in))),
            new EventSchema<>(
                    "cache-split",
                    CachingEvent.Cut.class,
                    (event, out) -> PoolSchema.put(
                            event.part(), PoolSchema.put(event.extent(), out).putObject("part")),
                    in -> new CachingEvent.Cut(PoolSchema.extent(in), PoolSchema.extent(in.part("part")))),
            new EventSchema<>(
                    "cache-merge",
                    CachingEvent.Coalesce.class,
                    (event, out) -> PoolSchema.put(
                            event.freed(), PoolSchema.put(event.extent(), out).putObject("freed")),
                    in -> new CachingEvent.Coalesce(PoolSchema.extent(in), PoolSchema.extent(in.part("freed")))),
            new EventSchema<>(
                    "cache-flush",
                    CachingEvent.Flush.class,
                    (event, out) -> out.put("cardFull", event.cardFull())
                            .put("segments", event.segments())
                            .put("bytes", event.bytes()),
                    in -> new CachingEvent.Flush(
                            in.flag("cardFull"), in.count("segments"), PoolSchema.amount(in, "bytes", 0))),
            new EventSchema<>(
                    "release-segment",
                    CachingEvent.Release.class,
                    (event, out) -> put(event.pool(), event.extent(), out),
                    in -> new CachingEvent.Release(PoolSchema.extent(in), pool(in))),
            new EventSchema<>(
                    "no-segment",
                    CachingEvent.Refused.class,
                    (event, out) -> put(event.pool(), out)
                            .put("segment", event.segmentSize())
                            .put("cardFree", event.cardFree()),
                    in -> new CachingEvent.Refused(
                            pool(in), PoolSchema.amount(in, "segment", 1), PoolSchema.amount(in, "cardFree", 0))),
            new EventSchema<>(
                    "unpredicted",
                    CachingEvent.Unpredicted.class,
                    (event, out) -> {
                        PoolSchema.put(event.extent(), out).put("name", event.name());
                        event.expected().ifPresent(hole -> PoolSchema.put(hole, out.putObject("expected")));
                    },
                    in -> new CachingEvent.Unpredicted(
                            in.text("name"),
                            PoolSchema.extent(in),
                            in.optional("expected").map(PoolSchema::extent))),
            new EventSchema<>(
                    "map-segment",
                    CachingEvent.Mapped.class,
                    (event, out) -> put(event.pool(), event.extent(), out),
                    in -> new CachingEvent.Mapped(PoolSchema.extent(in), pool(in))),
            new EventSchema<>(
                    "unmap-segment",
                    CachingEvent.Unmapped.class,
                    (event, out) -> PoolSchema.put(event.extent(), out),
                    in -> new CachingEvent.Unmapped(PoolSchema.extent(in))));

    @Override
    public List<EventSchema<?>> events() {
        return EVENTS;
    }

    @Override
    public void put(PoolView start, ObjectNode out) {
        CachingState cache = (CachingState) start;
        out.put("peakReserved", cache.peakReserved());
        out.set(
                "segments",
                Fields.array(
                        cache.cachedSegments(), segment -> put(segment.pool(), segment.extent(), Fields.object())));
        cache.recording().ifPresent(recording -> put(recording, out.putObject("recording")));
    }

    @Override
    public PoolView state(PoolLayout layout, List<Block> blocks, List<Extent> free, Fields in) {
        NavigableMap<Long, Block> byAddress = new TreeMap<>();
        blocks.forEach(block -> byAddress.put(block.offset(), block));
        List<CachedSegment> segments = in.list("segments", segment -> {
            Extent extent = PoolSchema.extent(segment);
            return CachedSegment.of(
                    extent,
                    pool(segment),
                    List.copyOf(byAddress.subMap(extent.offset(), extent.end()).values()));
        });
        CachingState cache = CachingState.of(
                        layout, segments, in.optional("recording").map(CachingSchema::recording))
                .withPeakReserved(PoolSchema.amount(in, "peakReserved", 0));
        for (Extent hole : free) { // a live run may start between a split and its allocation, where two holes touch
            Extent around = cache.holding(hole.offset()).holeAt(hole.offset()).orElse(hole);
            cache = cache.apply(new CachingEvent.Cut(around, hole));
        }
        if (!cache.blocks().equals(blocks) || !cache.holes().equals(free)) {
            throw new BadInputException("the blocks do not fill their segments");
        }
        return cache;
    }

    /** The state itself refuses the events that change it. */
    @Override
    public void check(PoolEvent event, PoolView before, PoolView after) {
        CachingState cache = (CachingState) after;
        if (event instanceof CachingEvent.Cached hit) {
            EventRules.require(
                    cache.pieceAt(hit.extent().offset()).equals(Optional.of(AddressMap.Piece.hole(hit.extent()))),
                    "a free block that is not in the cache");
        } else if (event instanceof CachingEvent.Flush flush) {
            EventRules.require(
                    flush.segments() >= 0 && flush.bytes() == cache.idleBytes(), "segments that are not wholly free");
        } else if (event instanceof PoolEvent.Allocate allocate) {
            EventRules.require(allocate.hole() >= allocate.block().size(), "a block that is larger than its hole");
        }
        EventRules.require(
                !(event instanceof PoolEvent.Moved || event instanceof PoolEvent.Defrag),
                "a move in a cache whose blocks never move");
    }

    /** Each line of Python is stored once, with the names of its requests. */
    private static void put(Recording recording, ObjectNode out) {
        Map<PythonLine, List<String>> names = new LinkedHashMap<>();
        new TreeMap<>(recording.origins())
                .forEach((name, line) ->
                        names.computeIfAbsent(line, absent -> new ArrayList<>()).add(name));
        out.put("cardKnown", recording.cardKnown())
                .set(
                        "lines",
                        Fields.array(
                                names.entrySet(),
                                asker -> Fields.object()
                                        .put("file", asker.getKey().file())
                                        .put("line", asker.getKey().line())
                                        .put("function", asker.getKey().function())
                                        .set("names", Fields.texts(asker.getValue()))));
    }

    private static Recording recording(Fields in) {
        Map<String, PythonLine> origins = new HashMap<>();
        for (Fields asker : in.list("lines", Function.identity())) {
            PythonLine line = new PythonLine(asker.text("file"), asker.count("line"), asker.text("function"));
            asker.textList("names").forEach(name -> origins.put(name, line));
        }
        return new Recording(origins, in.flag("cardKnown"));
    }

    private static ObjectNode put(BlockPool pool, Extent extent, ObjectNode out) {
        return put(pool, PoolSchema.put(extent, out));
    }

    private static ObjectNode put(BlockPool pool, ObjectNode out) {
        return out.put("stream", pool.stream()).put("pool", Keywords.of(pool.kind()));
    }

    private static BlockPool pool(Fields in) {
        return new BlockPool(in.count("stream"), in.word("pool", BlockPool.Kind.class));
    }
}
