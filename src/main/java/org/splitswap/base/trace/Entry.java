package org.splitswap.base.trace;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A sealed event.
 *
 * @param step counts from 1; the events of one cause share a step
 * @param origin null for an event that no line of a program brought about
 */
public record Entry(
        long timeNanos, int step, Event event, @Nullable Origin origin) {
    public Entry(long timeNanos, int step, Event event) {
        this(timeNanos, step, event, null);
    }

    /** The line of the program that brought it about. */
    public OptionalInt line() {
        return origin == null ? OptionalInt.empty() : OptionalInt.of(origin.line());
    }
}
