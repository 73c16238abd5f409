package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;

/** The pool's events and states in a saved run. */
final class PoolSchema {
    static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>(
                    "round-up",
                    PoolEvent.RoundUp.class,
                    (event, out) -> out.put("name", event.name())
                            .put("requested", event.requested())
                            .put("size", event.blockSize()),
                    in -> new PoolEvent.RoundUp(in.text("name"), in.whole("requested"), in.whole("size"))),
            new EventSchema<>(
                    "split",
                    BuddyEvent.Split.class,
                    (event, out) -> put(event.extent(), out)
                            .put("name", event.name())
                            .put("wanted", event.wanted())
                            .put("reason", Keywords.of(event.reason())),
                    in -> new BuddyEvent.Split(
                            extent(in),
                            in.text("name"),
                            in.whole("wanted"),
                            in.word("reason", BuddyEvent.SplitReason.class))),
            new EventSchema<>(
                    "allocate",
                    PoolEvent.Allocate.class,
                    (event, out) -> put(event.block(), out).put("splits", event.splits()),
                    in -> new PoolEvent.Allocate(block(in), in.count("splits"))),
            new EventSchema<>(
                    "out-of-memory",
                    PoolEvent.OutOfMemory.class,
                    (event, out) -> put(event.noFit(), out).put("name", event.name()),
                    in -> new PoolEvent.OutOfMemory(in.text("name"), noFit(in))),
            new EventSchema<>(
                    "free",
                    PoolEvent.Free.class,
                    (event, out) -> put(event.block(), out).put("outgrown", event.outgrown()),
                    in -> new PoolEvent.Free(block(in), in.flag("outgrown"))),
            new EventSchema<>(
                    "nothing-to-free",
                    PoolEvent.NothingToFree.class,
                    (event, out) -> out.put("name", event.name()),
                    in -> new PoolEvent.NothingToFree(in.text("name"))),
            new EventSchema<>(
                    "buddy-test",
                    BuddyEvent.BuddyTest.class,
                    (event, out) -> put(event.extent(), out).put("buddy", Keywords.of(event.verdict())),
                    in -> new BuddyEvent.BuddyTest(extent(in), in.word("buddy", BuddyEvent.Verdict.class))),
            new EventSchema<>(
                    "merge",
                    BuddyEvent.Merge.class,
                    (event, out) -> put(event.extent(), out),
                    in -> new BuddyEvent.Merge(extent(in))),
            new EventSchema<>(
                    "resize",
                    PoolEvent.Resize.class,
                    (event, out) -> put(event.before(), put(event.block(), out).putObject("before")),
                    in -> new PoolEvent.Resize(block(in), block(in.part("before")))),
            new EventSchema<>(
                    "defrag",
                    PoolEvent.Defrag.class,
                    (event, out) -> out.put("trigger", Keywords.of(event.trigger()))
                            .put("fragmentation", event.fragmentation())
                            .put("moves", event.moves())
                            .put("bytes", event.bytes())
                            .put("largestBefore", event.largestBefore())
                            .put("largestAfter", event.largestAfter()),
                    in -> new PoolEvent.Defrag(
                            in.word("trigger", PoolEvent.Trigger.class),
                            in.real("fragmentation"),
                            in.count("moves"),
                            in.whole("bytes"),
                            in.whole("largestBefore"),
                            in.whole("largestAfter"))),
            new EventSchema<>(
                    "move",
                    PoolEvent.Moved.class,
                    (event, out) -> put(event.from(), put(event.block(), out).putObject("from")),
                    in -> new PoolEvent.Moved(block(in), extent(in.part("from")))));

    private PoolSchema() {}

    static ObjectNode of(PoolView pool) {
        ObjectNode out = Fields.object()
                .put("size", pool.layout().size())
                .put("minBlock", pool.layout().minBlock())
                .put("maxBlock", pool.layout().maxBlock());
        out.set("blocks", Fields.array(pool.blocks(), block -> put(block, Fields.object())));
        return out.set("free", Fields.array(pool.holes(), extent -> put(extent, Fields.object())));
    }

    static BuddyState state(Fields in) {
        return BuddyState.of(
                new PoolLayout(in.whole("size"), in.whole("minBlock"), in.whole("maxBlock")),
                in.list("blocks", PoolSchema::block),
                in.list("free", PoolSchema::extent));
    }

    static ObjectNode put(Block block, ObjectNode out) {
        return put(block.extent(), out)
                .put("handle", block.handle().id())
                .put("name", block.name())
                .put("requested", block.requested())
                .put("reserved", block.reserved());
    }

    static Block block(Fields in) {
        return new Block(
                new Handle(in.whole("handle")),
                in.text("name"),
                extent(in),
                in.whole("requested"),
                in.flag("reserved"));
    }

    static ObjectNode put(NoFit noFit, ObjectNode out) {
        return out.put("reason", Keywords.of(noFit.reason()))
                .put("requested", noFit.requested())
                .put("size", noFit.blockSize())
                .put("free", noFit.free())
                .put("largestFree", noFit.largestFree())
                .put("defragmentingHelps", noFit.defragmentingHelps());
    }

    static NoFit noFit(Fields in) {
        return new NoFit(
                in.word("reason", NoFit.Reason.class),
                in.whole("requested"),
                in.whole("size"),
                in.whole("free"),
                in.whole("largestFree"),
                in.flag("defragmentingHelps"));
    }

    private static ObjectNode put(Extent extent, ObjectNode out) {
        return out.put("offset", extent.offset()).put("size", extent.size());
    }

    private static Extent extent(Fields in) {
        Extent extent = new Extent(in.whole("offset"), in.whole("size"));
        if (extent.offset() < 0
                || extent.size() < 1
                || Long.bitCount(extent.size()) != 1
                || extent.offset() % extent.size() != 0) {
            throw new BadInputException("a block is not aligned to its size");
        }
        return extent;
    }
}
