package org.splitswap.runtime.pipeline;

import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.Wait;

/** One stage of one frame. Frames and sets count from 0. */
public record FrameStage(Stage stage, int frame, int set) implements Subject {
    @Override
    public String name() {
        return stage.lane() + " " + frame;
    }

    /** What this stage really waited for. A tick holds up only an upload, though older runs also blame it for a slow host. */
    public Wait waitedFor(Wait logged) {
        return logged.cause() == Wait.Cause.TICK && stage != Stage.UPLOAD ? Wait.HOST : logged;
    }
}
