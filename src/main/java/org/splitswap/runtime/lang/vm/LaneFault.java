package org.splitswap.runtime.lang.vm;

import java.util.function.Supplier;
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
        /** One loop has taken most of the steps, or calls go ever deeper. */
        ENDLESS,
        /** The steps have run out on work that was getting on. */
        OUT_OF_STEPS
    }

    private final Kind kind;
    private final int lane;
    private final long pointer;
    private final int bytes;
    private final transient Supplier<String> reason;

    LaneFault(Kind kind, int lane, Place place, String reason) {
        this(kind, lane, place, 0, 0, () -> reason);
    }

    /** A launch may go on through millions of faults, so the words are made only for those that are shown. */
    LaneFault(Kind kind, int lane, Place place, long pointer, int bytes, Supplier<String> reason) {
        super(place, "");
        this.kind = kind;
        this.lane = lane;
        this.pointer = pointer;
        this.bytes = bytes;
        this.reason = reason;
    }

    @Override
    public String reason() {
        return reason.get();
    }

    @Override
    public String getMessage() {
        return reason();
    }

    /** The memory that it is about, or 0. */
    public long pointer() {
        return pointer;
    }

    public int bytes() {
        return bytes;
    }

    public Kind kind() {
        return kind;
    }

    /** The lane in which it happened or, if it is the whole warp's, the first. */
    public int lane() {
        return lane;
    }
}
