package org.splitswap.runtime.pipeline;

import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.Wait;

/**
 * One command of a host loop: a stage of a frame, or of a part of it. Frames and sets count from 0.
 *
 * @param queue counts from 0 in the order of {@code new_queue()}; a render has {@link #NO_QUEUE}
 */
public record FrameStage(Stage stage, int frame, int set, Part part, int queue) implements Subject {
    public static final int NO_QUEUE = -1;

    /** A whole stage, in a loop with a queue for each stage. */
    public FrameStage(Stage stage, int frame, int set) {
        this(stage, frame, set, Part.WHOLE, stage == Stage.RENDER ? NO_QUEUE : stage.ordinal());
    }

    @Override
    public String name() {
        return stage.lane() + " " + frame + (part.isWhole() ? "" : "." + part.index());
    }

    /** What this stage really waited for. A tick holds up only an upload, though older runs also blame it for a slow host. */
    public Wait waitedFor(Wait logged) {
        return logged.cause() == Wait.Cause.TICK && stage != Stage.UPLOAD ? Wait.HOST : logged;
    }
}
