package org.splitswap.show.export;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;

/** The stops of a walk-through: a range of steps, or of single events, counted from 1. */
public record Walk(boolean byEvent, int first, int last) {
    public static Walk parse(String range, boolean byEvent) {
        Counts.Bounds bounds = Counts.parseRange(range, byEvent ? "events" : "steps", 1);
        return new Walk(byEvent, bounds.first(), bounds.last());
    }

    /** Every step up to a look's cursor if it hides the future, and otherwise of the whole run. */
    public static Walk whole(Viewpoint viewpoint) {
        return new Walk(false, 1, Math.max(1, viewpoint.run().trace().stepAt(viewpoint.horizon())));
    }

    List<Integer> cursors(Run run) {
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
