package org.splitswap.runtime.pipeline;

import java.util.Optional;
import org.splitswap.base.trace.Event;

/**
 * Something happens at the simulated display. In a loop that presents, these take the place of a render's swap, map and
 * unmap: a set is front from {@link Show} until the next one, and free again once it is replaced or dropped.
 */
public sealed interface DisplayEvent extends Event {
    int frame();

    int set();

    /** A drawn frame reaches the display, behind so many that are waiting to be shown. */
    record Arrive(int frame, int set, int behind) implements DisplayEvent {}

    /**
     * A frame comes on screen, and the screen lets go of the one that it replaces. With several sets a
     * {@link FrameEvent.Swap} comes just before this.
     *
     * @param scanned how much of the screen, from the top, this refresh has already drawn from the frame before: above
     *     0 only for a frame that tears
     */
    record Show(int frame, int set, Optional<Presented> replaces, double scanned) implements DisplayEvent {
        public boolean tears() {
            return scanned > 0;
        }
    }

    /** A waiting frame is let go of unseen, because the newer frame {@code by} takes its place in the mailbox. */
    record Drop(int frame, int set, int by) implements DisplayEvent {}

    /** A refresh finds no new frame, and shows this one again. Only the first few in a row are events. */
    record Repeat(int frame, int set) implements DisplayEvent {}
}
