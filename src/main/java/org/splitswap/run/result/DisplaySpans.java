package org.splitswap.run.result;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.Track;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.Presented;

/**
 * What the simulated display did.
 *
 * @param screen each frame from when it came on screen until the next did, or the run ended
 * @param waiting the frames that were waiting to be shown, cut wherever one came or went
 * @param drops spans of no length
 */
public record DisplaySpans(Track<DisplayEvent.Show> screen, Track<Waiting> waiting, Track<DisplayEvent.Drop> drops) {
    /** A loop that never waits for the screen may present any number of frames ahead. */
    private static final int MOST_NAMED = 3;

    /** So many frames wait, and these are the oldest of them. */
    public record Waiting(int count, List<Presented> oldest) {}

    public boolean isEmpty() {
        return screen.spans().isEmpty() && waiting.spans().isEmpty();
    }

    /** Follows the events of a trace. */
    static final class Builder {
        private final Trace<RunState> trace;
        private final List<Span<DisplayEvent.Show>> screen = new ArrayList<>();
        private final List<Span<Waiting>> waiting = new ArrayList<>();
        private final List<Span<DisplayEvent.Drop>> drops = new ArrayList<>();
        private final Deque<Presented> queue = new ArrayDeque<>();
        private DisplayEvent.@Nullable Show shown;
        private int shownSince = Trace.START;
        private int queueSince = Trace.START;

        Builder(Trace<RunState> trace) {
            this.trace = trace;
        }

        void add(int index, DisplayEvent event) {
            if (event instanceof DisplayEvent.Repeat) {
                return;
            }
            endWaiting(index);
            Presented frame = new Presented(event.frame(), event.set());
            if (event instanceof DisplayEvent.Arrive) {
                queue.add(frame);
            } else {
                queue.remove(frame);
            }
            if (event instanceof DisplayEvent.Drop drop) {
                drops.add(TimelineBuilder.between(trace, index, index, drop));
            } else if (event instanceof DisplayEvent.Show show) {
                if (shown == null) { // a live run may have forgotten how the frame before it came on screen
                    shown = show.replaces()
                            .map(last -> new DisplayEvent.Show(last.frame(), last.set(), Optional.empty(), 0))
                            .orElse(null);
                }
                endShown(index);
                shown = show;
            }
        }

        DisplaySpans build() {
            endWaiting(trace.last());
            endShown(trace.last());
            return new DisplaySpans(new Track<>(screen), new Track<>(waiting), new Track<>(drops));
        }

        private void endShown(int index) {
            if (shown != null) {
                screen.add(TimelineBuilder.between(trace, shownSince, index, shown));
            }
            shownSince = index;
        }

        private void endWaiting(int index) {
            if (!queue.isEmpty() && trace.timeAt(index) > trace.timeAt(queueSince)) {
                waiting.add(TimelineBuilder.between(
                        trace,
                        queueSince,
                        index,
                        new Waiting(
                                queue.size(), queue.stream().limit(MOST_NAMED).toList())));
            }
            queueSince = index;
        }
    }
}
