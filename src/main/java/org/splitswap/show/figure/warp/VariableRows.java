package org.splitswap.show.figure.warp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.run.scenario.launch.LaunchSizes;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.runtime.lang.debug.LaneVariable;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** The lanes' variables in the order of their declarations. If not all fit, those of the current line stay. One that is the same in all lanes needs no row. */
final class VariableRows {
    private static final double ROW = 18;
    private static final int MOST_ROWS = 9;

    private final Sketch sketch;
    private final WarpScene scene;
    private final LaneColumns columns;
    private final Set<String> onLine;
    private final Set<String> assigned;
    private final List<LaneVariable> differing = new ArrayList<>();
    private final List<String> shared = new ArrayList<>();

    VariableRows(Sketch sketch, WarpScene scene, LaneColumns columns) {
        this.sketch = sketch;
        this.scene = scene;
        this.columns = columns;
        onLine = SourceNotes.of(scene.viewpoint.run()).namesOn(scene.warp.line());
        assigned = scene.warp.effects(WarpEvent.Assign.class).stream()
                .flatMap(assign -> assign.variables().stream())
                .map(LaneVariable::name)
                .collect(Collectors.toSet());
        localIds().ifPresent(differing::add);
        for (LaneVariable variable : inScope(scene)) {
            Optional<String> same = variable.sameIn(holders(variable));
            if (same.isPresent() && !assigned.contains(variable.name())) {
                shared.add(variable.name() + " = " + same.get());
            } else if (holders(variable) != 0) {
                differing.add(variable);
            }
        }
    }

    /** One lane's variables, as "name = value". */
    static Stream<String> of(WarpScene scene, int lane) {
        return inScope(scene).stream()
                .filter(variable -> LaneSets.contains(scene.lanes(), lane)
                        && !variable.values().get(lane).equals(LaneVariable.ABSENT))
                .map(variable -> variable.name() + " = " + variable.values().get(lane));
    }

    /** What it takes of the room that can be spared. It has two rows in any case. */
    double height(double spare) {
        long coming = scene.inStep(WarpEvent.Assign.class).stream()
                .flatMap(assign -> assign.variables().stream())
                .map(LaneVariable::name)
                .distinct()
                .filter(name ->
                        differing.stream().noneMatch(variable -> variable.name().equals(name)))
                .count();
        long wanted = 1
                + differing.size()
                + coming
                + scene.inStep(WarpEvent.Branch.class).size();
        return ROW * Math.min(Math.min(wanted, MOST_ROWS), Math.max(2, (int) (spare / ROW)));
    }

    void draw(Rect area) {
        int rows = (int) Math.round(area.height() / ROW) - 1;
        int used = 0;
        if (scene.warp.branch().isPresent()) {
            test(scene.warp.branch().get(), area.band(area.y() + ROW * used++, ROW));
        }
        // The last row is for the rest, if there is any.
        boolean allFit = differing.size() <= rows + 1 - used
                && shared.isEmpty()
                && scene.followed().isEmpty();
        List<LaneVariable> shown = mostTelling(allFit ? differing.size() : rows - used);
        for (LaneVariable variable : shown) {
            variable(variable, area.band(area.y() + ROW * used++, ROW));
        }
        Rect last = area.band(area.y() + ROW * used, ROW);
        OptionalInt followed = scene.followed();
        if (followed.isPresent() && of(scene, followed.getAsInt()).findAny().isPresent()) {
            // The innermost come first, since the row may be cut short.
            List<String> own = new ArrayList<>(of(scene, followed.getAsInt()).toList());
            Collections.reverse(own);
            remainder(last, "lane " + followed.getAsInt(), own);
        } else if (shown.size() < differing.size()) {
            String rest = differing.stream()
                    .filter(variable -> !shown.contains(variable))
                    .map(LaneVariable::name)
                    .collect(Collectors.joining(", "));
            remainder(
                    last,
                    "also",
                    Stream.concat(shared.stream(), Stream.of(rest + " (point at a lane)"))
                            .toList());
        } else if (!shared.isEmpty()) {
            boolean allHaveThem =
                    inScope(scene).stream().map(this::holders).allMatch(lanes -> lanes == 0 || lanes == scene.lanes());
            remainder(last, allHaveThem ? "in every lane" : "in active lanes", shared);
        }
    }

    private List<LaneVariable> mostTelling(int count) {
        List<LaneVariable> ranked = new ArrayList<>(differing);
        Collections.reverse(ranked);
        ranked.sort(Comparator.comparingInt(
                variable -> assigned.contains(variable.name()) ? 0 : onLine.contains(variable.name()) ? 1 : 2));
        return differing.stream()
                .filter(ranked.subList(0, Math.min(count, ranked.size()))::contains)
                .toList();
    }

    /** In two dimensions, a lane's number no longer says where in the group its work-item is. */
    private Optional<LaneVariable> localIds() {
        int across = LaunchSizes.local(scene.group().range()).get(0);
        return LaunchSizes.local(scene.group().range()).size() < 2
                ? Optional.empty()
                : Optional.of(new LaneVariable(
                        "local id",
                        "The x and y of the",
                        IntStream.range(0, scene.width())
                                .mapToObj(lane -> {
                                    int id = scene.group().localId(scene.after.current(), lane);
                                    return id % across + "," + id / across;
                                })
                                .toList()));
    }

    /** A pointer that names a buffer says nothing that the buffer's own row does not. */
    private static List<LaneVariable> inScope(WarpScene scene) {
        List<LaneVariable> variables = new ArrayList<>(scene.warp.variables());
        variables.removeIf(variable -> variable.sameIn(scene.lanes()).isPresent()
                && variable.type().contains("*")
                && scene.after.regions().stream()
                        .anyMatch(region -> region.name().equals(variable.name())));
        return variables;
    }

    private long holders(LaneVariable variable) {
        return LaneSets.stream(scene.lanes())
                .filter(lane -> !variable.values().get(lane).equals(LaneVariable.ABSENT))
                .mapToLong(lane -> 1L << lane)
                .sum();
    }

    private void test(WarpEvent.Branch branch, Rect row) {
        boolean spelt = columns.pitch() > 40;
        name(row, "the test", true);
        new LaneValues(sketch, scene, columns)
                .draw(
                        row,
                        branch.taken() | branch.notTaken(),
                        lane -> LaneSets.contains(branch.taken(), lane)
                                ? (spelt ? "true" : "T")
                                : spelt ? "false" : "F",
                        true,
                        lane -> LaneSets.contains(branch.taken(), lane) ? scene.palette.text() : scene.palette.muted());
        sketch.spot(
                row,
                Target.none(),
                () -> "The test on line %s is true in %s and false in %s."
                        .formatted(
                                scene.warp.line(),
                                Counts.of(Long.bitCount(branch.taken()), "lane"),
                                Long.bitCount(branch.notTaken())));
    }

    private void variable(LaneVariable variable, Rect row) {
        boolean changed = assigned.contains(variable.name());
        long holders = holders(variable);
        name(row, variable.name() + (changed ? " ←" : ""), changed || onLine.contains(variable.name()));
        sketch.spot(
                columns.names(row),
                Target.none(),
                () -> "%s %s: each lane has its own.%s"
                        .formatted(variable.type(), variable.name(), changed ? " This statement has set it." : ""));
        sketch.line(
                Shape.Pen.solid(scene.palette.wash(), 1),
                row.x(),
                row.bottom(),
                columns.cell(scene.width() - 1, row).right(),
                row.bottom());
        new LaneValues(sketch, scene, columns)
                .draw(
                        row,
                        holders,
                        variable.values()::get,
                        changed,
                        lane -> LaneSets.contains(scene.warp.active(), lane)
                                ? scene.palette.text()
                                : scene.palette.muted());
        LaneSets.stream(holders)
                .forEach(lane -> sketch.spot(
                        columns.cell(lane, row),
                        scene.target(lane),
                        () -> scene.name(lane) + ": " + variable.name()
                                + (variable.values().get(lane).equals(LaneVariable.UNSET)
                                        ? " has no value yet"
                                        : " = " + variable.values().get(lane))));
    }

    private void remainder(Rect row, String name, List<String> parts) {
        Rect plot = columns.plot(row);
        sketch.box(plot, scene.palette.background(), null);
        name(row, name, scene.followed().isPresent());
        sketch.text(
                Typeface.BODY.shorten(Fractions.rounded(String.join("  ·  ", parts)), plot.width()),
                plot.x(),
                row.centreY(),
                Shape.Anchor.START,
                Typeface.BODY,
                scene.palette.text());
        sketch.spot(row, Target.none(), () -> String.join("\n", parts));
    }

    private void name(Rect row, String name, boolean strong) {
        Typeface face = strong ? Typeface.STRONG : Typeface.BODY;
        sketch.text(
                face.shorten(name, columns.names(row).width()),
                row.x(),
                row.centreY(),
                Shape.Anchor.START,
                face,
                strong ? scene.palette.text() : scene.palette.muted());
    }
}
