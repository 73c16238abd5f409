package org.splitswap.show.figure.warp;

import java.util.List;
import java.util.stream.Collectors;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.narrate.launch.LaneWords;

/**
 * One warp at one statement. Each lane has a column, which runs from top to bottom through all the parts.
 *
 * <pre>
 *   The warp splits: 3 lanes go in, 1 waits         warps [0] 1  2     Headline, WarpTokens
 *   1 waits                 [/2/]
 *   3 run       [ 0 ] [ 1 ]       [ 3 ]                                LaneRow
 *   i             0     1     2     3                                  VariableRows
 *   reads in      7     4           9                                  AccessBand, one for each access
 *   3 sectors     |      \           \
 *               [#.......][#.......] ... [#.......]                    SectorRow, or BankGrid
 * </pre>
 */
public final class WarpFigure {
    /** With less, one access no longer fits under the lanes. */
    public static final double LEAST_HEIGHT = 250;

    private static final double HEADLINE = 28;
    private static final double GAP = 6;

    /** What the buffers keep when no lane touches them, and a barrier when warps come to it. */
    private static final double LEAST_RESTING = 56;

    private static final double LEAST_BARRIER = 110;

    /** Wider warps need the whole width of a laptop's window. */
    private static final int WIDEST_BESIDE_SOURCE = 16;

    private WarpFigure() {}

    /** Whether the lanes leave room for the source beside them. */
    public static boolean fitsBesideSource(Run run) {
        return run.end().group().orElseThrow().group().range().warp() <= WIDEST_BESIDE_SOURCE;
    }

    /** Which warp is shown, and where it is. */
    public static String status(Viewpoint viewpoint) {
        GroupState state = viewpoint.after().group().orElseThrow();
        int groups = state.group().range().groups();
        String kernel = viewpoint.run().launch().orElseThrow().kernel();
        return (groups == 1
                        ? ""
                        : "work-group %s (of %s) · "
                                .formatted(Counts.format(state.group().index()), Counts.format(groups)))
                + "warp " + state.current()
                + state.currentWarp()
                        .statement()
                        .map(statement -> " · line " + statement.line()
                                + (statement.function().equals(kernel) ? "" : " in " + statement.function()))
                        .orElse("");
    }

    /** The picture in words, for a screen reader. */
    public static String describe(Viewpoint viewpoint) {
        WarpScene scene = new WarpScene(viewpoint);
        return "%s. Active lanes: %s.".formatted(Headline.of(scene).words(), LaneWords.list(scene.warp.active()))
                + scene.warp.waiting().stream()
                        .filter(some -> some.lanes() != 0)
                        .map(some -> " %s: %s."
                                .formatted(Phrases.capitalised(LaneWords.some(some.lanes())), LaneWords.why(some)))
                        .collect(Collectors.joining());
    }

    public static void draw(Sketch sketch, Rect area, Viewpoint viewpoint) {
        WarpScene scene = new WarpScene(viewpoint);
        LaneColumns columns = new LaneColumns(area, scene.width());
        Rect top = area.band(area.y(), HEADLINE);
        double tokens = new WarpTokens(sketch, scene).strip(top);
        Headline.of(scene).draw(sketch, top.across(top.x(), tokens - 2 * GAP), scene.palette);

        Rect lanes = area.band(top.bottom() + 2, LaneRow.height(area.height()));
        VariableRows variables = new VariableRows(sketch, scene, columns);
        List<WarpEvent.Access> accesses = scene.inStep(WarpEvent.Access.class);
        boolean barrier = !scene.inStep(WarpEvent.Arrive.class).isEmpty();
        double room = area.bottom() - lanes.bottom() - 2 * GAP;
        double wanted = barrier ? LEAST_BARRIER : Math.max(LEAST_RESTING, AccessBands.wantedHeight(scene, accesses));
        Rect rows = area.band(lanes.bottom() + GAP / 2, variables.height(room - wanted));
        Rect memory = area.band(rows.bottom() + GAP, area.bottom() - rows.bottom() - GAP);

        scene.followed()
                .ifPresent(lane -> sketch.box(
                        columns.cell(
                                        lane,
                                        area.band(
                                                lanes.y() + LaneRow.REASONS,
                                                rows.bottom() - lanes.y() - LaneRow.REASONS))
                                .inset(-1, 0),
                        scene.tint(scene.running()),
                        null));
        new LaneRow(sketch, scene, columns).draw(lanes);
        variables.draw(rows);
        double end = barrier
                ? new WarpTokens(sketch, scene).barrier(memory) + GAP
                : scene.played.isEmpty() ? memory.y() : AccessBands.draw(sketch, scene, columns, memory) + GAP;
        // On the way to a statement's first access, the buffers would only flash up.
        if (accesses.isEmpty() || !scene.played.isEmpty() || viewpoint.progress() == 1) {
            new RestingMemory(sketch, scene, columns).draw(memory.band(end, memory.bottom() - end));
        }
    }
}
