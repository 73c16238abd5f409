package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.LoopListing;

/** A host loop's text and its events in a saved run: those of the host thread and the display, and hazards. They came with version 2. */
final class LoopSchema {
    static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>(
                    "host-blocks",
                    HostEvent.Blocks.class,
                    (event, out) -> TaskSchema.put("on", event.on(), put(event.reason(), out)),
                    in -> new HostEvent.Blocks(reason(in), command("on", in))),
            new EventSchema<>(
                    "host-resumes",
                    HostEvent.Resumes.class,
                    (event, out) -> TaskSchema.put("by", event.by(), put(event.reason(), out))
                            .put("nanos", event.nanos()),
                    in -> new HostEvent.Resumes(reason(in), command("by", in), in.whole("nanos"))),
            new EventSchema<>(
                    "host-returns",
                    HostEvent.Returns.class,
                    (event, out) -> out.put("inFlight", event.inFlight()),
                    in -> new HostEvent.Returns(in.count("inFlight"))),
            new EventSchema<>(
                    "host-deadlocks",
                    HostEvent.Deadlocks.class,
                    (event, out) -> TaskSchema.put(
                            "onScreen", event.onScreen(), TaskSchema.put("on", event.on(), put(event.reason(), out))),
                    in -> new HostEvent.Deadlocks(
                            reason(in),
                            command("on", in),
                            in.optional("onScreen").map(TaskSchema::presented))),
            new EventSchema<>(
                    "display-arrive",
                    DisplayEvent.Arrive.class,
                    (event, out) -> put(event, out).put("behind", event.behind()),
                    in -> new DisplayEvent.Arrive(in.count("frame"), in.count("set"), in.count("behind"))),
            new EventSchema<>(
                    "display-show",
                    DisplayEvent.Show.class,
                    (event, out) -> TaskSchema.put("replaces", event.replaces(), put(event, out))
                            .put("scanned", event.scanned()),
                    in -> new DisplayEvent.Show(
                            in.count("frame"),
                            in.count("set"),
                            in.optional("replaces").map(TaskSchema::presented),
                            in.real("scanned"))),
            new EventSchema<>(
                    "display-drop",
                    DisplayEvent.Drop.class,
                    (event, out) -> put(event, out).put("by", event.by()),
                    in -> new DisplayEvent.Drop(in.count("frame"), in.count("set"), in.count("by"))),
            new EventSchema<>(
                    "display-repeat",
                    DisplayEvent.Repeat.class,
                    LoopSchema::put,
                    in -> new DisplayEvent.Repeat(in.count("frame"), in.count("set"))),
            new EventSchema<>(
                    "hazard",
                    Hazard.class,
                    LoopSchema::putHazard,
                    in -> new Hazard(
                            in.word("kind", Hazard.Kind.class),
                            in.text("buffer"),
                            in.count("frame"),
                            in.optional("earlier").map(LoopSchema::use),
                            use(in.part("later")))));

    private LoopSchema() {}

    static ObjectNode of(LoopListing loop) {
        return Fields.object().put("text", loop.text()).set("queues", Fields.texts(loop.queues()));
    }

    static LoopListing listing(Fields in) {
        return new LoopListing(in.text("text"), in.textList("queues"));
    }

    private static void putHazard(Hazard hazard, ObjectNode out) {
        out.put("kind", Keywords.of(hazard.kind()))
                .put("buffer", hazard.buffer())
                .put("frame", hazard.frame());
        hazard.earlier().ifPresent(use -> put(use, out.putObject("earlier")));
        put(hazard.later(), out.putObject("later"));
    }

    private static void put(Hazard.Use use, ObjectNode out) {
        TaskSchema.put("command", use.command(), out.put("access", Keywords.of(use.access())))
                .put("line", use.line());
    }

    private static Hazard.Use use(Fields in) {
        return new Hazard.Use(in.word("access", Hazard.Access.class), command("command", in), in.count("line"));
    }

    private static ObjectNode put(HostEvent.Reason reason, ObjectNode out) {
        return out.put("reason", Keywords.of(reason));
    }

    private static HostEvent.Reason reason(Fields in) {
        return in.word("reason", HostEvent.Reason.class);
    }

    private static Optional<Subject> command(String name, Fields in) {
        return in.optional(name).map(TaskSchema::subject);
    }

    private static ObjectNode put(DisplayEvent event, ObjectNode out) {
        return out.put("frame", event.frame()).put("set", event.set());
    }
}
