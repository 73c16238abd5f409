package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.Limits;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;

/** The pool's events and states in a saved run. */
final class PoolSchema {
    private static final List<EventSchema<?>> COMMON = List.of(
            new EventSchema<>(
                    "round-up",
                    PoolEvent.RoundUp.class,
                    (event, out) -> out.put("name", event.name())
                            .put("requested", event.requested())
                            .put("size", event.blockSize()),
                    in -> new PoolEvent.RoundUp(in.text("name"), in.whole("requested"), in.whole("size"))),
            new EventSchema<>("allocate", PoolEvent.Allocate.class, PoolSchema::putAllocate, PoolSchema::allocate),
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
                    "already-allocated",
                    PoolEvent.AlreadyAllocated.class,
                    (event, out) -> out.put("name", event.name()),
                    in -> new PoolEvent.AlreadyAllocated(in.text("name"))),
            new EventSchema<>(
                    "not-offered",
                    PoolEvent.NotOffered.class,
                    (event, out) -> out.put("service", Keywords.of(event.service())),
                    in -> new PoolEvent.NotOffered(in.word("service", PoolEvent.Service.class))),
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

    static final List<EventSchema<?>> EVENTS = Stream.concat(
                    COMMON.stream(),
                    Stream.of(AllocatorKind.values()).flatMap(kind -> AllocatorSchema.of(kind).events().stream()))
            .distinct()
            .toList();

    private PoolSchema() {}

    /** Whether a pool is one that versions 1 and 2 know. It is written as it was there. */
    static boolean isPlainBuddy(PoolLayout layout) {
        return layout.allocator() == AllocatorKind.BUDDY && layout.conventions().equals(Conventions.USUAL);
    }

    static ObjectNode of(PoolView pool) {
        ObjectNode out = Fields.object()
                .put("size", pool.layout().size())
                .put("minBlock", pool.layout().minBlock())
                .put("maxBlock", pool.layout().maxBlock());
        if (!isPlainBuddy(pool.layout())) {
            out.put("allocator", pool.layout().allocator().word())
                    .put("alignment", pool.layout().deviceAlignment());
            put(pool.layout().conventions(), out.putObject("conventions"));
        }
        out.set("blocks", Fields.array(pool.blocks(), block -> put(block, Fields.object())));
        out.set("free", Fields.array(pool.holes(), extent -> put(extent, Fields.object())));
        AllocatorSchema.of(pool.layout().allocator()).put(pool, out);
        return out;
    }

    static PoolView state(Fields in) {
        boolean plain = !in.json().has("allocator");
        PoolLayout layout = new PoolLayout(
                plain ? AllocatorKind.BUDDY : in.word("allocator", AllocatorKind.class),
                in.whole("size"),
                in.whole("minBlock"),
                in.whole("maxBlock"),
                plain ? Conventions.USUAL : conventions(in.part("conventions")),
                plain ? 1 : amount(in, "alignment", 1));
        return AllocatorSchema.of(layout.allocator())
                .state(layout, in.list("blocks", PoolSchema::block), in.list("free", PoolSchema::extent), in);
    }

    private static void put(Conventions conventions, ObjectNode out) {
        out.put("header", conventions.header())
                .put("align", conventions.align())
                .put("base", conventions.base())
                .put("freeList", Keywords.of(conventions.freeList()))
                .put("coalesce", conventions.coalesce())
                .put("keep", Keywords.of(conventions.keep()));
        conventions.page().ifPresent(page -> out.put("page", page));
        out.set(
                "holes",
                Fields.array(conventions.holes(), size -> Fields.object().put("size", size)));
    }

    private static Conventions conventions(Fields in) {
        return new Conventions(
                amount(in, "header", 0),
                amount(in, "align", 1),
                amount(in, "base", 0),
                in.json().has("page") ? OptionalLong.of(amount(in, "page", 1)) : OptionalLong.empty(),
                in.word("freeList", Conventions.FreeList.class),
                in.flag("coalesce"),
                in.list("holes", hole -> amount(hole, "size", 1)),
                in.word("keep", Conventions.Half.class));
    }

    private static void putAllocate(PoolEvent.Allocate event, ObjectNode out) {
        put(event.block(), out).put("splits", event.splits());
        if (!event.equals(new PoolEvent.Allocate(event.block(), event.splits()))) {
            out.put("hole", event.hole()).put("searched", event.searched());
        }
    }

    private static PoolEvent.Allocate allocate(Fields in) {
        return in.json().has("hole")
                ? new PoolEvent.Allocate(block(in), in.count("splits"), in.whole("hole"), in.count("searched"))
                : new PoolEvent.Allocate(block(in), in.count("splits"));
    }

    /** An address or a size, small enough that adding a few cannot overflow. */
    static long amount(Fields in, String name, long least) {
        long amount = in.whole(name);
        if (amount < least || amount > Limits.ADDRESS) {
            throw new BadInputException("'" + name + "' is impossible");
        }
        return amount;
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

    static ObjectNode put(Extent extent, ObjectNode out) {
        return out.put("offset", extent.offset()).put("size", extent.size());
    }

    static Extent extent(Fields in) {
        return new Extent(amount(in, "offset", 0), amount(in, "size", 1));
    }
}
