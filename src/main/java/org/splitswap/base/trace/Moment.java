package org.splitswap.base.trace;

/**
 * When something happened, and in answer to what.
 *
 * @param cause numbers causes in the order in which they became known, which settles ties in time
 * @param opensStep false for a cause that only carries on the step that is under way
 */
public record Moment(long timeNanos, long cause, boolean opensStep) implements Comparable<Moment> {
    @Override
    public int compareTo(Moment other) {
        int byTime = Long.compare(timeNanos, other.timeNanos);
        return byTime != 0 ? byTime : Long.compare(cause, other.cause);
    }

    /** The later of two moments. */
    public Moment orLater(Moment other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** A time no earlier than this one, with the same cause. */
    public Moment delayedTo(long laterNanos) {
        return laterNanos > timeNanos ? new Moment(laterNanos, cause, opensStep) : this;
    }
}
