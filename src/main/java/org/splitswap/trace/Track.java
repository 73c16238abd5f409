package org.splitswap.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The spans of one lane: in time order, and never overlapping. */
public record Track<T>(List<Span<T>> spans) {
    public Track {
        spans = List.copyOf(spans);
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
