package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.Stage;

/** The events and states of frames and buffer sets in a saved run. */
final class FrameSchema {
    static final List<EventSchema<?>> EVENTS = List.of(
            plain("take-set", FrameEvent.TakeSet.class, FrameEvent.TakeSet::new),
            plain("swap", FrameEvent.Swap.class, FrameEvent.Swap::new),
            plain("map", FrameEvent.MapStaging.class, FrameEvent.MapStaging::new),
            plain("unmap", FrameEvent.UnmapStaging.class, FrameEvent.UnmapStaging::new),
            plain("tick", FrameEvent.Tick.class, FrameEvent.Tick::new),
            new EventSchema<>(
                    "new-buffers",
                    FrameEvent.NewBuffers.class,
                    (event, out) -> put(event, out).put("nanos", event.nanos()),
                    in -> new FrameEvent.NewBuffers(in.count("frame"), in.count("set"), in.whole("nanos"))),
            new EventSchema<>(
                    "skip",
                    FrameEvent.Skip.class,
                    (event, out) -> put(event, out).put("holder", event.holder()),
                    in -> new FrameEvent.Skip(in.count("frame"), in.count("set"), in.count("holder"))),
            new EventSchema<>(
                    "already-mapped",
                    FrameEvent.AlreadyMapped.class,
                    (event, out) -> put(event, out).put("holder", event.holder()),
                    in -> new FrameEvent.AlreadyMapped(in.count("frame"), in.count("set"), in.count("holder"))),
            new EventSchema<>(
                    "torn-frame",
                    FrameEvent.TornFrame.class,
                    (event, out) -> put(event, out).put("wrong", event.wrong()).put("checked", event.checked()),
                    in -> new FrameEvent.TornFrame(
                            in.count("frame"), in.count("set"), in.count("wrong"), in.count("checked"))),
            new EventSchema<>(
                    "stale-pick",
                    FrameEvent.StalePick.class,
                    (event, out) -> put(event, out)
                            .put("panFrame", event.panFrame())
                            .put("x", (double) event.x())
                            .put("y", (double) event.y())
                            .put("right", event.right())
                            .put("picked", event.picked()),
                    in -> new FrameEvent.StalePick(
                            in.count("frame"),
                            in.count("set"),
                            in.count("panFrame"),
                            (float) in.real("x"),
                            (float) in.real("y"),
                            in.count("right"),
                            in.count("picked"))));

    private FrameSchema() {}

    static ObjectNode of(RingState ring) {
        return TaskSchema.put("shown", ring.shown(), Fields.object())
                .set("sets", Fields.array(ring.sets(), FrameSchema::of));
    }

    /** A set with just one frame in one stage is written as in version 1. */
    private static ObjectNode of(RingState.SetState set) {
        ObjectNode out = Fields.object()
                .put("role", Keywords.of(set.role()))
                .put("frame", set.frame())
                .put("stage", set.stage().lane())
                .put("running", set.running());
        if (!set.equals(new RingState.SetState(set.role(), set.frame(), set.stage(), set.running()))) {
            set.presented().ifPresent(frame -> out.put("presented", frame));
            out.set(
                    "work",
                    Fields.array(
                            set.work(),
                            work -> Fields.object()
                                    .put("stage", work.stage().lane())
                                    .put("frame", work.frame())
                                    .put("commands", work.running())));
        }
        return out;
    }

    static RingState state(Fields in) {
        return new RingState(
                in.list("sets", FrameSchema::set), in.optional("shown").map(TaskSchema::stage));
    }

    private static RingState.SetState set(Fields in) {
        RingState.Role role = in.word("role", RingState.Role.class);
        if (!in.json().has("work")) {
            return new RingState.SetState(role, in.count("frame"), in.word("stage", Stage.class), in.flag("running"));
        }
        return new RingState.SetState(
                role,
                in.count("frame"),
                in.list(
                        "work",
                        work -> new RingState.Work(
                                work.word("stage", Stage.class), work.count("frame"), work.count("commands"))),
                in.json().has("presented") ? OptionalInt.of(in.count("presented")) : OptionalInt.empty());
    }

    private static <E extends FrameEvent> EventSchema<E> plain(
            String word, Class<E> type, BiFunction<Integer, Integer, E> make) {
        return new EventSchema<>(word, type, FrameSchema::put, in -> make.apply(in.count("frame"), in.count("set")));
    }

    private static ObjectNode put(FrameEvent event, ObjectNode out) {
        return out.put("frame", event.frame()).put("set", event.set());
    }
}
