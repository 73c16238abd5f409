package org.splitswap.base.trace;

/**
 * A stretch of time between two events.
 *
 * @param startEvent the index of the event that opened it
 */
public record Span<T>(long startNanos, long endNanos, int startEvent, T what) {
    public long nanos() {
        return endNanos - startNanos;
    }
}
