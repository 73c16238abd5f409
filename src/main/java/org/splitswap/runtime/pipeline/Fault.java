package org.splitswap.runtime.pipeline;

/** The mistakes that a teacher can switch on. */
public enum Fault {
    NONE(""),
    /** The loop waits for the set that it has just submitted. */
    WAIT_ON_BACK("wait for the previous set"),
    /** All frames share one output and one staging buffer. */
    SHARED_BUFFER("one output for each set"),
    /** A frame reuses a set whose staging is still mapped. */
    DOUBLE_MAP("wait until the set is free"),
    /** Each frame takes new buffers, and nothing waits. */
    NO_BACKPRESSURE("bound the frames in flight"),
    /** A click uses the current pan with the front set's older labels. */
    STALE_HIT_TEST("use the front frame's pan");

    private final String fix;

    Fault(String fix) {
        this.fix = fix;
    }

    public String fix() {
        return fix;
    }
}
