package org.splitswap.runtime.pipeline;

import org.splitswap.runtime.exec.Subject;

/** One stage of one frame. Frames and sets count from 0. */
public record FrameStage(Stage stage, int frame, int set) implements Subject {
    @Override
    public String name() {
        return stage.lane() + " " + frame;
    }
}
