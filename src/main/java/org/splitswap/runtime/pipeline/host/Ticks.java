package org.splitswap.runtime.pipeline.host;

import java.util.OptionalLong;
import org.splitswap.base.Limits;

/** The clock that asks for frames. It starts when the loop first calls {@code next_tick}, and then runs whatever the loop does. */
final class Ticks {
    private final OptionalLong intervalNanos;
    private long startNanos;
    private boolean running;
    private int ticked;
    private int taken;

    Ticks(OptionalLong intervalNanos) {
        this.intervalNanos = intervalNanos;
    }

    boolean exist() {
        return intervalNanos.isPresent();
    }

    boolean areRunning() {
        return running;
    }

    void countFrom(long timeNanos) {
        startNanos = timeNanos;
    }

    /**
     * Takes the oldest tick that the loop has not yet had, if there is one.
     *
     * @param frameIssued whether the loop has begun a frame. One that calls {@code next_tick} last, and not first, has thereby had tick 0.
     */
    boolean take(boolean frameIssued, long nowNanos) {
        if (!running && exist()) {
            running = true;
            ticked = frameIssued
                    ? (int) Math.min(
                            Limits.COMMANDS,
                            Math.max(1, Math.floorDiv(nowNanos - startNanos - 1, intervalNanos.getAsLong()) + 1))
                    : 0;
            taken = ticked;
        }
        boolean there = taken < ticked;
        taken += there ? 1 : 0;
        return there;
    }

    /** The number of the next tick, which is that of the frame that it asks for. */
    int next() {
        return ticked;
    }

    OptionalLong nextNanos() {
        return running ? OptionalLong.of(startNanos + ticked * intervalNanos.getAsLong()) : OptionalLong.empty();
    }

    int tick() {
        return ticked++;
    }
}
