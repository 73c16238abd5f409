package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.BiFunction;
import org.splitswap.base.Keywords;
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
                .set(
                        "sets",
                        Fields.array(
                                ring.sets(),
                                set -> Fields.object()
                                        .put("role", Keywords.of(set.role()))
                                        .put("frame", set.frame())
                                        .put("stage", set.stage().lane())
                                        .put("running", set.running())));
    }

    static RingState state(Fields in) {
        return new RingState(
                in.list(
                        "sets",
                        set -> new RingState.SetState(
                                set.word("role", RingState.Role.class),
                                set.count("frame"),
                                set.word("stage", Stage.class),
                                set.flag("running"))),
                in.optional("shown").map(TaskSchema::stage));
    }

    private static <E extends FrameEvent> EventSchema<E> plain(
            String word, Class<E> type, BiFunction<Integer, Integer, E> make) {
        return new EventSchema<>(word, type, FrameSchema::put, in -> make.apply(in.count("frame"), in.count("set")));
    }

    private static ObjectNode put(FrameEvent event, ObjectNode out) {
        return out.put("frame", event.frame()).put("set", event.set());
    }
}
