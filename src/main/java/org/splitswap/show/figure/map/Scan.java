package org.splitswap.show.figure.map;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.trace.Search;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.show.figure.Refreshes;
import org.splitswap.show.figure.Viewpoint;

/**
 * What the refresh that is under way puts on the simulated screen, from the top. A frame that comes on screen during it
 * gets only the rest, so there is a band for each, with a tear between them.
 */
public record Scan(List<Scan.Band> bands) {
    /** More would leave no room for their names. The top one then stands for all the older frames. */
    private static final int MOST_BANDS = 6;

    /**
     * A frame's part of the screen.
     *
     * @param from 0 is the top, and 1 the bottom
     * @param andOlder whether older frames have parts of it too
     */
    public record Band(int frame, int set, double from, double to, boolean andOlder) {}

    /** It has one band if nothing tears, and none before the first frame. */
    public static Scan of(Viewpoint viewpoint) {
        Run run = viewpoint.run();
        int cursor = viewpoint.nearestCursor();
        List<Span<DisplayEvent.Show>> screen = run.timeline().display().screen().spans();
        int last = Search.first(screen.size(), index -> screen.get(index).startEvent() > cursor) - 1;
        Optional<Refreshes> refreshes = Refreshes.of(run);
        if (last < 0 || refreshes.isEmpty()) {
            return new Scan(
                    viewpoint
                            .nearest()
                            .ring()
                            .shown()
                            .map(shown -> new Band(shown.frame(), shown.set(), 0, 1, false))
                            .stream()
                            .toList());
        }
        long refresh = refreshes.get().at(run.trace().timeAt(cursor));
        Deque<Band> bands = new ArrayDeque<>();
        double to = 1;
        for (int index = last; to > 0; index--) {
            DisplayEvent.Show show = screen.get(index).what();
            boolean tears = index > 0 && show.tears() && refreshes.get().of(screen.get(index)) == refresh;
            boolean full = bands.size() == MOST_BANDS - 1;
            double from = tears && !full ? Math.min(to, show.scanned()) : 0;
            bands.addFirst(new Band(show.frame(), show.set(), from, to, tears && full));
            to = from;
        }
        return new Scan(List.copyOf(bands));
    }

    public boolean isTorn() {
        return bands.size() > 1;
    }
}
