package org.splitswap.runtime.pipeline;

import org.splitswap.base.Times;

/** A simulated screen. Refresh number 0 is at time 0 of the run. */
public record DisplaySettings(double hertz, Mode mode) {
    /** What becomes of a frame that is presented between two refreshes. */
    public enum Mode {
        /** It joins a queue, and each refresh shows the oldest. */
        FIFO,
        /** It replaces any frame that is waiting, so each refresh shows the newest. */
        MAILBOX,
        /** It is swapped in at once, and tears. */
        IMMEDIATE
    }

    public long refreshNanos(long number) {
        return Math.round(number * (Times.SECOND / hertz));
    }

    /** The number of the last refresh at or before a time. */
    public long refreshAt(long timeNanos) {
        long near = Math.round(timeNanos * hertz / Times.SECOND);
        return refreshNanos(near) > timeNanos ? near - 1 : near;
    }
}
