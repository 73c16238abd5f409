package org.splitswap.show.figure.timeline;

import java.util.Set;
import org.splitswap.run.result.Timeline;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Viewpoint;

/** The rows below a pipeline's lanes, in this order. One that would stay empty is left out. */
record ThinRows(boolean host, boolean trouble, boolean gaps, int sets, boolean waiting, boolean display) {
    static final ThinRows NONE = new ThinRows(false, false, false, 0, false, false);

    /** Even an empty row for incidents would give a hidden future away. With a display, its own row shows the gaps. */
    static ThinRows of(Viewpoint viewpoint) {
        return of(viewpoint.run().timeline(), viewpoint.horizon(), viewpoint.hidden());
    }

    /** All that a run can come to have. */
    static ThinRows most(Timeline timeline) {
        return of(timeline, Integer.MAX_VALUE, Set.of());
    }

    private static ThinRows of(Timeline timeline, int lastEventShown, Set<Detail> hidden) {
        boolean display = !timeline.display().isEmpty();
        return new ThinRows(
                !hidden.contains(Detail.HOST) && !timeline.host().isEmpty(),
                !hidden.contains(Detail.TROUBLE)
                        && timeline.incidents().spans().stream()
                                .limit(1)
                                .anyMatch(first -> first.startEvent() <= lastEventShown),
                !hidden.contains(Detail.GAPS)
                        && !display
                        && !timeline.gaps().spans().isEmpty(),
                hidden.contains(Detail.SETS)
                                || timeline.sets().stream()
                                        .allMatch(set -> set.spans().isEmpty())
                        ? 0
                        : timeline.sets().size(),
                !timeline.display().waiting().spans().isEmpty()
                        || !timeline.display().drops().spans().isEmpty(),
                display);
    }

    int count() {
        return screenRow() + (display ? 1 : 0);
    }

    int troubleRow() {
        return host ? 1 : 0;
    }

    int gapRow() {
        return troubleRow() + (trouble ? 1 : 0);
    }

    int setRow(int set) {
        return gapRow() + (gaps ? 1 : 0) + set;
    }

    int waitingRow() {
        return setRow(sets);
    }

    int screenRow() {
        return waitingRow() + (waiting ? 1 : 0);
    }
}
