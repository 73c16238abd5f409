package org.splitswap.show.figure.timeline;

import java.util.List;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.pipeline.Call;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;

/** On a pipeline's timeline, an arrow to each command from those on its wait list. */
record WaitArrows(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
    /** With more arrows than this in view, only those of the selected and the current command are drawn. */
    private static final int MOST_ARROWS = 40;

    /** The usual loop's rows by stage say all that its arrows would, so there they are only for the selected command. */
    static boolean areUsual(Viewpoint viewpoint) {
        return viewpoint.run().loop().isPresent()
                && (viewpoint.run().ring().flatMap(RingSettings::program).isPresent()
                        || LaneRows.of(viewpoint).by() != Rows.STAGE);
    }

    static boolean hasAny(Run run) {
        return run.timeline().lanes().stream()
                .flatMap(lane -> lane.work().spans().stream())
                .anyMatch(span -> !waitList(run, span).isEmpty());
    }

    void draw() {
        boolean usual = areUsual(viewpoint);
        if (!usual && !(viewpoint.selection() instanceof Target.OfSpan)) {
            return;
        }
        List<LaneRows.Row> lanes = geometry.lanes().all();
        List<List<Span<Subject>>> visible =
                lanes.stream().map(lane -> geometry.visible(lane.work())).toList();
        boolean all = usual
                && visible.stream()
                                .flatMap(List::stream)
                                .mapToInt(
                                        span -> waitList(viewpoint.run(), span).size())
                                .sum()
                        <= MOST_ARROWS;
        for (int lane = 0; lane < lanes.size(); lane++) {
            for (Span<Subject> to : visible.get(lane)) {
                for (Subject awaited : waitList(viewpoint.run(), to)) {
                    boolean lit = Highlights.isSelected(to, viewpoint)
                            || (usual && viewpoint.isAbout(to.what()))
                            || (viewpoint.selection() instanceof Target.OfSpan selected
                                    && selected.subject().equals(awaited));
                    if (lit || all) {
                        arrow(awaited, to, geometry.lane(lane), lit);
                    }
                }
            }
        }
    }

    private static List<Subject> waitList(Run run, Span<Subject> span) {
        return Call.of(run.trace().get(span.startEvent())).map(Call::waitList).orElse(List.of());
    }

    private void arrow(Subject awaited, Span<Subject> to, Rect toRow, boolean lit) {
        RunIndex.of(viewpoint.run())
                .commands(viewpoint.run())
                .startedBy(awaited, to.startEvent())
                .ifPresent(from -> {
                    Elbow elbow = new Elbow(sketch, viewpoint, geometry.axis(), lit ? 2.2 : 1.3);
                    elbow.draw(
                            from.span(),
                            geometry.rowOf(from.span()),
                            to,
                            toRow,
                            1,
                            lit
                                    ? viewpoint.palette().text()
                                    : viewpoint.palette().muted());
                });
    }
}
