package org.splitswap.show.export;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.show.figure.Viewpoint;

/** The stops of a walk-through: a range of steps, or of single events, counted from 1. */
public record Walk(boolean byEvent, int first, int last) {
    public static Walk parse(String range, boolean byEvent) {
        Counts.Bounds bounds = Counts.parseRange(range, byEvent ? "events" : "steps", 1);
        return new Walk(byEvent, bounds.first(), bounds.last());
    }

    /** Every step of the run or, if the future is hidden, every step that has ended. */
    public static Walk whole(Viewpoint viewpoint) {
        Trace<RunState> trace = viewpoint.run().trace();
        int step = trace.stepAt(viewpoint.horizon());
        return new Walk(false, 1, Math.max(1, trace.endOfStep(step) == viewpoint.horizon() ? step : step - 1));
    }

    /** A viewpoint at each stop, whose caption is of the whole step or of the one event. */
    List<Viewpoint> stops(Viewpoint viewpoint) {
        return cursors(viewpoint.run()).stream()
                .map(cursor -> viewpoint.at(cursor).withByEvent(byEvent))
                .toList();
    }

    private List<Integer> cursors(Run run) {
        IntUnaryOperator cursor = byEvent ? run::cursorAtEvent : run::cursorAtStep;
        int end = cursor.applyAsInt(last);
        if (last - first >= Limits.WALK_STOPS) {
            throw new PastLimitException("a walk-through of %s is past the limit of %s; choose a range of steps"
                    .formatted(Counts.of(last - first + 1, "picture"), Counts.format(Limits.WALK_STOPS)));
        }
        return IntStream.concat(IntStream.range(first, last).map(cursor), IntStream.of(end))
                .boxed()
                .toList();
    }
}
