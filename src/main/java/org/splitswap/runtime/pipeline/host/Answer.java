package org.splitswap.runtime.pipeline.host;

import java.util.Optional;
import org.splitswap.runtime.pipeline.HostEvent;

/** What comes of one of a loop's calls. */
sealed interface Answer {
    Answer VOID = new Value(0);

    /** The call returns. */
    record Value(int value) implements Answer {
        static Value of(boolean truth) {
            return new Value(truth ? 1 : 0);
        }
    }

    /** The host cannot go on yet. The call is tried again whenever something has happened. */
    record Blocked(HostEvent.Reason reason, Optional<Issued> on) implements Answer {}

    /** The loop goes no further: the pool is full, or no more frames are wanted. */
    record Stop() implements Answer {}
}
