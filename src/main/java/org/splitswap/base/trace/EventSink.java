package org.splitswap.base.trace;

import org.jspecify.annotations.Nullable;

/** Takes events as they become known, which is not the order in which they happened. */
public interface EventSink {
    /** Orders the events of one moment: what ends comes before what it sets off. */
    enum Phase {
        ENDING,
        DECIDING,
        STARTING
    }

    /** A moment with a cause of its own, and so the start of a step. */
    Moment newCause(long timeNanos);

    void add(Moment moment, Phase phase, Event event, @Nullable Origin origin);

    default void add(Moment moment, Phase phase, Event event) {
        add(moment, phase, event, null);
    }

    /** Promises that no event earlier than this will be added. */
    void settledBefore(long timeNanos);
}
