package org.splitswap.base.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The spans of one lane: in time order, and never overlapping. */
public final class Track<T> {
    private final List<Span<T>> spans;

    /** For each span, the time that all earlier ones take. */
    private final long[] nanosBefore;

    public Track(List<Span<T>> spans) {
        this.spans = List.copyOf(spans);
        nanosBefore = new long[spans.size() + 1];
        for (int i = 0; i < spans.size(); i++) {
            nanosBefore[i + 1] = nanosBefore[i] + spans.get(i).nanos();
        }
    }

    public List<Span<T>> spans() {
        return spans;
    }

    /** How many spans end within a time range. */
    public int count(long fromNanos, long toNanos) {
        return firstEndingFrom(toNanos + 1) - firstEndingFrom(fromNanos);
    }

    /** How much of the time up to an instant lies in spans. */
    public long busyNanosBy(long timeNanos) {
        int index = firstEndingFrom(timeNanos);
        return nanosBefore[index]
                + (index < spans.size()
                        ? Math.max(0, timeNanos - spans.get(index).startNanos())
                        : 0);
    }

    /**
     * The spans to draw for a time range. Of those that end within one pixel only the first is returned, so drawing
     * costs what the pixels cost, however long the run.
     */
    public List<Span<T>> visible(long fromNanos, long toNanos, long nanosPerPixel) {
        List<Span<T>> found = new ArrayList<>();
        int index = firstEndingFrom(fromNanos);
        while (index < spans.size() && spans.get(index).startNanos() <= toNanos) {
            Span<T> span = spans.get(index);
            found.add(span);
            index = Math.max(index + 1, firstEndingFrom(span.endNanos() + nanosPerPixel));
        }
        return found;
    }

    /** The last span that has ended by a time. */
    public Optional<Span<T>> lastEndedBy(long timeNanos) {
        int index = firstEndingFrom(timeNanos + 1) - 1;
        return index < 0 ? Optional.empty() : Optional.of(spans.get(index));
    }

    private int firstEndingFrom(long timeNanos) {
        return Search.first(spans.size(), index -> spans.get(index).endNanos() >= timeNanos);
    }
}
