package org.splitswap.show.figure.timeline;

import java.util.List;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.GraphResult;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Sketch;

/** On the timeline, an arrow from the end of each task to the start of those that depend on it. */
record DependencyArrows(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry, GraphResult tasks) {
    /** With more arrows than this in view, only those of the selected and the current task are drawn. */
    private static final int MOST_ARROWS = 60;

    void draw() {
        List<TaskRef> visible = viewpoint.run().timeline().lanes().stream()
                .flatMap(lane -> geometry.visible(lane.work()).stream())
                .map(Span::what)
                .filter(TaskRef.class::isInstance)
                .map(TaskRef.class::cast)
                .distinct()
                .toList();
        boolean crowded = visible.stream()
                        .mapToInt(
                                task -> tasks.graph().predecessors(task.index()).size())
                        .sum()
                > MOST_ARROWS;
        for (TaskRef task : visible) {
            boolean lit = viewpoint.selection().lights(task) || viewpoint.isAbout(task);
            if (lit || !crowded) {
                tasks.graph().predecessors(task.index()).stream()
                        .limit(MOST_ARROWS)
                        .flatMap(before -> tasks.lastTry(before).stream())
                        .forEach(before ->
                                arrow(before, tasks.tries(task.index()).get(0), lit));
            }
        }
    }

    /** Each source has its colour and one of three tracks, so that arrows side by side can be told apart. */
    private void arrow(GraphResult.Try from, GraphResult.Try to, boolean lit) {
        TaskRef source = (TaskRef) from.span().what();
        Colour colour = viewpoint
                .colourOf(source.blockName().orElse(source.name()), from.span().startEvent())
                .towards(viewpoint.palette().text(), lit ? 0.8 : 0.35);
        new Elbow(sketch, viewpoint, geometry.axis(), lit ? 2.2 : 1.5)
                .draw(
                        from.span(),
                        geometry.lane(from.lane()),
                        to.span(),
                        geometry.lane(to.lane()),
                        1 + source.index() % 3,
                        colour);
    }
}
