package org.splitswap.show.figure.timeline;

import org.splitswap.run.result.Timeline;

/** The rows below a pipeline's lanes, in this order. One that would stay empty is left out. */
record ThinRows(boolean host, boolean trouble, boolean gaps, int sets, boolean waiting, boolean display) {
    static final ThinRows NONE = new ThinRows(false, false, false, 0, false, false);

    /** Even an empty row for incidents would give a hidden future away. With a display, its own row shows the gaps. */
    static ThinRows of(Timeline timeline, int lastEventShown) {
        boolean display = !timeline.display().isEmpty();
        return new ThinRows(
                !timeline.host().isEmpty(),
                timeline.incidents().spans().stream().limit(1).anyMatch(first -> first.startEvent() <= lastEventShown),
                !display && !timeline.gaps().spans().isEmpty(),
                timeline.sets().stream().allMatch(set -> set.spans().isEmpty())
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
