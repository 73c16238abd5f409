package org.splitswap.runtime.pipeline;

import org.splitswap.runtime.exec.Subject;

/** A frame that {@code present} has handed to the display. It counts as over when the screen lets go of it. */
public record Presented(int frame, int set) implements Subject {
    @Override
    public String name() {
        return "present " + frame;
    }
}
