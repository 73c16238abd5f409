package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.splitswap.base.Keywords;
import org.splitswap.run.store.json.EventSchema;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.lang.debug.StatementKind;
import org.splitswap.runtime.lang.debug.Waiting;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.simt.trace.Cell;
import org.splitswap.runtime.simt.trace.Touch;
import org.splitswap.runtime.simt.trace.WarpEvent;

/** The events of a launch in a saved run. They came with version 4. A value for each lane is stored as a column. */
final class WarpSchema {
    static final List<EventSchema<?>> EVENTS = List.of(
            new EventSchema<>("statement", WarpEvent.Statement.class, WarpSchema::putStatement, WarpSchema::statement),
            new EventSchema<>("access", WarpEvent.Access.class, WarpSchema::putAccess, WarpSchema::access),
            new EventSchema<>(
                    "assign",
                    WarpEvent.Assign.class,
                    (event, out) -> put(event, out).set("variables", variables(event.variables())),
                    in -> new WarpEvent.Assign(in.count("warp"), in.list("variables", WarpSchema::variable))),
            new EventSchema<>(
                    "branch",
                    WarpEvent.Branch.class,
                    (event, out) -> put(event, out).put("taken", event.taken()).put("notTaken", event.notTaken()),
                    in -> new WarpEvent.Branch(in.count("warp"), in.whole("taken"), in.whole("notTaken"))),
            new EventSchema<>(
                    "lost-update",
                    WarpEvent.LostUpdate.class,
                    WarpSchema::putLoss,
                    in -> new WarpEvent.LostUpdate(
                            in.count("warp"),
                            in.count("region"),
                            in.count("offset"),
                            update(in.part("lost")),
                            update(in.part("kept")),
                            in.count("count"))),
            new EventSchema<>(
                    "problem",
                    WarpEvent.Found.class,
                    (event, out) -> put(event, out).set("problem", LaunchSchema.of(event.problem())),
                    in -> new WarpEvent.Found(in.count("warp"), LaunchSchema.problem(in.part("problem")))),
            plain("barrier", WarpEvent.Arrive.class, WarpEvent.Arrive::new),
            plain("pass-barrier", WarpEvent.Release.class, WarpEvent.Release::new),
            plain("warp-done", WarpEvent.Finish.class, WarpEvent.Finish::new),
            plain("cut", WarpEvent.Cut.class, WarpEvent.Cut::new));

    private WarpSchema() {}

    static ObjectNode of(List<Cell> cells) {
        ObjectNode out = Fields.object();
        cells.stream().map(Cell::index).forEach(out.putArray("indexes")::add);
        cells.stream().map(Cell::value).forEach(out.putArray("values")::add);
        cells.stream().map(Cell::writer).forEach(out.putArray("writers")::add);
        return out;
    }

    static List<Cell> cells(Fields in) {
        List<Integer> indexes = in.countList("indexes");
        List<String> values = texts(in, "values");
        List<Integer> writers = in.countList("writers");
        return IntStream.range(0, indexes.size())
                .mapToObj(i -> new Cell(indexes.get(i), values.get(i), writers.get(i)))
                .toList();
    }

    private static void putStatement(WarpEvent.Statement event, ObjectNode out) {
        put(event, out)
                .put("line", event.line())
                .put("kind", Keywords.of(event.kind()))
                .put("function", event.function())
                .put("afterCall", event.afterCall())
                .put("active", event.active())
                .put("kept", event.kept());
        out.set(
                "waiting",
                Fields.array(
                        event.waiting(),
                        some -> Fields.object()
                                .put("reason", Keywords.of(some.reason()))
                                .put("line", some.line())
                                .put("lanes", some.lanes())));
        out.set("entering", variables(event.entering()));
    }

    private static WarpEvent.Statement statement(Fields in) {
        return new WarpEvent.Statement(
                in.count("warp"),
                in.count("line"),
                in.word("kind", StatementKind.class),
                in.text("function").intern(),
                in.flag("afterCall"),
                in.whole("active"),
                in.list(
                        "waiting",
                        some -> new Waiting(
                                some.word("reason", Waiting.Reason.class), some.count("line"), some.whole("lanes"))),
                in.count("kept"),
                in.list("entering", WarpSchema::variable));
    }

    private static void putAccess(WarpEvent.Access event, ObjectNode out) {
        List<Touch> touches = event.touches();
        put(event, out)
                .put("kind", Keywords.of(event.kind()))
                .put("region", event.region())
                .put("part", event.part())
                .put("bytes", event.bytes())
                .put("lanes", event.lanes())
                .put(
                        "outside",
                        touches.stream()
                                .filter(touch -> !touch.inside())
                                .mapToLong(touch -> 1L << touch.lane())
                                .sum());
        touches.stream().map(Touch::offset).forEach(out.putArray("offsets")::add);
        touches.stream().map(Touch::value).forEach(out.putArray("values")::add);
        if (event.kind() != Observer.Access.READ) {
            touches.stream().map(Touch::before).forEach(out.putArray("before")::add);
        }
        if (!event.written().isEmpty()) {
            out.set("written", of(event.written()));
        }
    }

    private static WarpEvent.Access access(Fields in) {
        int[] lanes = LaneSets.stream(in.whole("lanes")).toArray();
        long outside = in.whole("outside");
        List<Integer> offsets = in.countList("offsets");
        List<String> values = texts(in, "values");
        List<String> before = in.json().has("before") ? texts(in, "before") : values;
        return new WarpEvent.Access(
                in.count("warp"),
                in.word("kind", Observer.Access.class),
                in.count("region"),
                in.text("part").intern(),
                in.count("bytes"),
                IntStream.range(0, lanes.length)
                        .mapToObj(i -> new Touch(
                                lanes[i],
                                offsets.get(i),
                                !LaneSets.contains(outside, lanes[i]),
                                before.get(i),
                                values.get(i)))
                        .toList(),
                in.optional("written").map(WarpSchema::cells).orElse(List.of()));
    }

    private static void putLoss(WarpEvent.LostUpdate event, ObjectNode out) {
        put(event, out)
                .put("region", event.region())
                .put("offset", event.offset())
                .put("count", event.count());
        put(event.lost(), out.putObject("lost"));
        put(event.kept(), out.putObject("kept"));
    }

    private static WarpEvent.Update update(Fields in) {
        return new WarpEvent.Update(in.count("lane"), in.text("read"), in.text("wrote"));
    }

    private static ArrayNode variables(List<LaneVariable> variables) {
        return Fields.array(
                variables,
                variable -> Fields.object()
                        .put("name", variable.name())
                        .put("type", variable.type())
                        .set("values", Fields.texts(variable.values())));
    }

    private static LaneVariable variable(Fields in) {
        return new LaneVariable(in.text("name").intern(), in.text("type").intern(), texts(in, "values"));
    }

    /** A long trace has the same few values millions of times. */
    private static List<String> texts(Fields in, String name) {
        return in.list(name, item -> item.json().asText().intern());
    }

    private static <E extends WarpEvent> EventSchema<E> plain(String word, Class<E> type, IntFunction<E> make) {
        return new EventSchema<>(word, type, WarpSchema::put, in -> make.apply(in.count("warp")));
    }

    private static ObjectNode put(WarpEvent event, ObjectNode out) {
        return out.put("warp", event.warp());
    }

    private static void put(WarpEvent.Update update, ObjectNode out) {
        out.put("lane", update.lane()).put("read", update.read()).put("wrote", update.wrote());
    }
}
