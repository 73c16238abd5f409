package org.splitswap.ui.panel;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.splitswap.course.exercise.OpenExercise;
import org.splitswap.course.lesson.WindowPart;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.timeline.TimelineGeometry;
import org.splitswap.ui.model.PoolLab;

/** The heights that views need to be legible, in a figure's own units. */
final class ViewHeights {
    /** An editor of the views' whole height would have so many lines, if it had no header. */
    private static final double LINES_IN_WINDOW = 32;

    /** For the header, and for an answer that is a little longer. */
    private static final int SPARE_LINES = 5;

    private ViewHeights() {}

    /** For a presenter, whose views give up their spare height for larger type: the tallest of each row. */
    static double presenting(List<WindowPart> shown, Optional<Run> run) {
        double rows = run.map(Run::timeline).map(TimelineGeometry::leastHeight).orElse(0.0);
        ToDoubleFunction<WindowPart> needed = part -> switch (part) {
            case TIMELINE -> 1.3 * rows + 40;
            case CODE, CHART -> 240;
            case POOL, GRAPH, HISTORY -> 260;
            case MAP, WARP, CONTROLS -> 280;
        };
        double both = Stream.of(true, false)
                .mapToDouble(below -> shown.stream()
                        .filter(part -> below
                                == (part == WindowPart.TIMELINE
                                        || part == WindowPart.CHART
                                        || part == WindowPart.HISTORY))
                        .mapToDouble(needed)
                        .max()
                        .orElse(0))
                .sum();
        return Math.max(1, both);
    }

    /** For pools side by side, with their header and buttons. A few bars get the room of six. */
    static double ofPools(PoolLab lab) {
        return 130 + 44.0 * Math.max(6, lab.allocators().size());
    }

    /** An editor's share of the height above an exercise's task: enough for an answer as long as the solution, up to a point. */
    static double ofAnswer(Optional<OpenExercise> exercise) {
        long lines = exercise.map(
                        open -> open.exercise().solution().text().lines().count())
                .orElse(0L);
        return Math.min(0.6, Math.max(0.4, (lines + SPARE_LINES) / LINES_IN_WINDOW));
    }
}
