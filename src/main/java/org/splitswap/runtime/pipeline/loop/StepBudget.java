package org.splitswap.runtime.pipeline.loop;

/** What tells an endless loop from a long one: a loop gets a new allowance of steps each time it comes to a new frame. */
public final class StepBudget {
    /** A fraction of a second, and thousands of times what any frame needs. */
    public static final long STEPS_A_FRAME = 5_000_000;

    /** A command or a buffer counts as so many steps, so a frame can have 10,000 of them. */
    public static final long COMMAND = 500;

    /** A tick takes real time on a real device, so a frame can wait for only 1,000. */
    public static final long TICK = 5_000;

    private StepBudget() {}
}
