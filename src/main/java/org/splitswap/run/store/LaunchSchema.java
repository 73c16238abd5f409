package org.splitswap.run.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.LaunchRun;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.lang.Source;
import org.splitswap.runtime.lang.tree.Scalar;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.memory.LongMap;
import org.splitswap.runtime.simt.CellType;
import org.splitswap.runtime.simt.Cells;
import org.splitswap.runtime.simt.LaunchResult;
import org.splitswap.runtime.simt.LineCounts;
import org.splitswap.runtime.simt.Problem;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.Region;
import org.splitswap.runtime.simt.trace.WorkGroup;

/** A launch's source, its result and the memory of its traced group, in a saved run. Its sizes are in the scenario. */
final class LaunchSchema {
    private LaunchSchema() {}

    /** The text is kept even for a bundled kernel, which a later release may change. */
    static ObjectNode of(LaunchRun launch, GroupState start) {
        LaunchResult result = launch.result();
        ObjectNode out = Fields.object()
                .put("name", launch.source().name().replaceFirst(".*[/\\\\]", ""))
                .put("text", launch.source().text())
                .put("kernel", launch.kernel())
                .put("group", launch.group().index())
                .put("finished", result.finished());
        out.set("regions", Fields.array(start.regions(), LaunchSchema::of));
        out.set(
                "buffers",
                Fields.array(
                        result.buffers().entrySet(),
                        buffer -> of(buffer.getValue()).put("name", buffer.getKey())));
        launch.device().ifPresent(outcome -> out.set("onDevice", DeviceSchema.of(outcome)));
        out.set("problems", Fields.array(result.problems(), LaunchSchema::of));
        return out.set(
                "lines",
                Fields.array(
                        result.lines(),
                        line -> Fields.object()
                                .put("line", line.line())
                                .put("activeShare", line.activeShare())
                                .put("sectors", line.sectors())
                                .put("bankWays", line.bankWays())));
    }

    static LaunchRun launch(Fields in, WorkGroup group) {
        Map<String, Cells> buffers = new LinkedHashMap<>();
        in.list("buffers", buffer -> buffer).forEach(buffer -> buffers.put(buffer.text("name"), cells(buffer)));
        return new LaunchRun(
                new Source(in.text("name"), in.text("text")),
                in.text("kernel"),
                group,
                new LaunchResult(
                        buffers,
                        in.list("problems", LaunchSchema::problem),
                        in.list(
                                "lines",
                                line -> new LineCounts(
                                        line.count("line"),
                                        line.real("activeShare"),
                                        line.whole("sectors"),
                                        line.count("bankWays"))),
                        in.flag("finished")),
                in.optional("onDevice").map(DeviceSchema::outcome));
    }

    static GroupState start(Fields in, WorkGroup group) {
        return GroupState.start(group, in.list("regions", LaunchSchema::region));
    }

    static ObjectNode of(Problem problem) {
        ObjectNode out = Fields.object()
                .put("kind", Keywords.of(problem.kind()))
                .put("line", problem.line())
                .put("item", problem.item())
                .put("times", problem.times())
                .put("reason", problem.reason());
        problem.cell()
                .ifPresent(cell -> out.putObject("cell")
                        .put("space", Keywords.of(cell.space()))
                        .put("array", cell.array())
                        .put("offset", cell.offset())
                        .put("name", cell.name()));
        problem.race()
                .ifPresent(race -> out.putObject("race")
                        .put("access", Keywords.of(race.access()))
                        .put("otherAccess", Keywords.of(race.otherAccess()))
                        .put("otherLine", race.otherLine())
                        .put("apart", Keywords.of(race.apart()))
                        .put("lastBarrierLine", race.lastBarrierLine()));
        problem.other().ifPresent(other -> out.put("other", other));
        return out;
    }

    static Problem problem(Fields in) {
        return new Problem(
                in.word("kind", Problem.Kind.class),
                in.count("line"),
                in.count("item"),
                in.whole("times"),
                in.text("reason"),
                in.optional("cell")
                        .map(cell -> new Problem.Cell(
                                cell.word("space", Space.class),
                                cell.text("array"),
                                cell.count("offset"),
                                cell.text("name"))),
                in.optional("race")
                        .map(race -> new Problem.Race(
                                race.word("access", Observer.Access.class),
                                race.word("otherAccess", Observer.Access.class),
                                race.count("otherLine"),
                                race.word("apart", Problem.Apart.class),
                                race.count("lastBarrierLine"))),
                in.json().has("other") ? OptionalInt.of(in.count("other")) : OptionalInt.empty());
    }

    private static ObjectNode of(Region region) {
        ObjectNode out = Fields.object()
                .put("name", region.name())
                .put("space", Keywords.of(region.space()))
                .put("cellType", region.cellType())
                .put("cellBytes", region.cellBytes());
        region.lengths().forEach(out.putArray("lengths")::add);
        return out.set("cells", WarpSchema.of(region.cells().values()));
    }

    private static Region region(Fields in) {
        return new Region(
                        in.text("name"),
                        in.word("space", Space.class),
                        in.text("cellType"),
                        in.count("cellBytes"),
                        in.countList("lengths"),
                        LongMap.empty())
                .with(WarpSchema.cells(in.part("cells")));
    }

    private static ObjectNode of(Cells cells) {
        return Fields.object()
                .put("type", cells.type().name())
                .put("cellBytes", cells.type().bytes())
                .put("bytes", cells.toArray())
                .set(
                        "parts",
                        Fields.array(
                                cells.type().parts(),
                                part -> Fields.object()
                                        .put("path", part.path())
                                        .put("offset", part.offset())
                                        .put("type", Keywords.of(part.type()))));
    }

    private static Cells cells(Fields in) {
        return Cells.copyOf(
                new CellType(
                        in.text("type"),
                        in.count("cellBytes"),
                        in.list(
                                "parts",
                                part -> new CellType.Part(
                                        part.text("path"), part.count("offset"), part.word("type", Scalar.class)))),
                in.bytes("bytes"));
    }
}
