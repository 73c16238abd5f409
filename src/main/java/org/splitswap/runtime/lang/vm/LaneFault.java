package org.splitswap.runtime.lang.vm;

import org.splitswap.runtime.lang.token.CodeFault;
import org.splitswap.runtime.lang.token.Place;

/** A mistake that shows only when the program runs. */
public final class LaneFault extends CodeFault {
    /** What went wrong. */
    public enum Kind {
        OUT_OF_BOUNDS,
        UNINITIALISED,
        DIVISION_BY_ZERO,
        BARRIER_DIVERGENCE,
        ENDLESS,
        PAST_LIMIT
    }

    private final Kind kind;
    private final int lane;

    LaneFault(Kind kind, int lane, Place place, String reason) {
        super(place, reason);
        this.kind = kind;
        this.lane = lane;
    }

    public Kind kind() {
        return kind;
    }

    /** The first lane of the warp in which it happened. */
    public int lane() {
        return lane;
    }
}
