package org.splitswap.runtime.simt;

import java.util.stream.IntStream;
import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;

/**
 * Counts the lanes that are active each time that a warp starts a statement on a line. A line that only continues a
 * statement is counted by its accesses.
 */
final class LaneCounter implements Observer {
    private final int width;
    private final Mean statements = new Mean(new LineTally(), new LineTally());
    private final Mean accesses = new Mean(new LineTally(), new LineTally());

    private record Mean(LineTally times, LineTally lanes) {
        void add(Warp warp, Place place) {
            times.add(place.line(), 1);
            lanes.add(place.line(), Long.bitCount(warp.activeLanes()));
        }
    }

    LaneCounter(int width) {
        this.width = width;
    }

    @Override
    public void statement(Warp warp, Place place) {
        statements.add(warp, place);
    }

    @Override
    public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
        accesses.add(warp, place);
    }

    /** The lines that ran, in order. */
    IntStream lines() {
        return IntStream.concat(statements.times().lines(), accesses.times().lines())
                .distinct()
                .sorted();
    }

    double activeShare(int line) {
        Mean mean = statements.times().get(line) > 0 ? statements : accesses;
        return (double) mean.lanes().get(line) / (mean.times().get(line) * width);
    }
}
