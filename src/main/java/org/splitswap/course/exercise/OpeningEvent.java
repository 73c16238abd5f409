package org.splitswap.course.exercise;

import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;

/** Where the run of an answer stands when it comes on screen. */
public final class OpeningEvent {
    /** Enough frames to see whether they overlap. */
    private static final int FRAME = 2;

    private OpeningEvent() {}

    /** A loop stands where its first few frames have been drawn, and a kernel at its first step. */
    public static int of(Run run) {
        if (run.launch().isPresent()) {
            return run.trace().endOfStep(1);
        }
        return run.trace().next(Trace.START, OpeningEvent::startsLateRender).orElseGet(() -> atEnd(run));
    }

    /** Work stands where it has all finished, before its buffers are freed. A pool stands last, so that a new step goes last. */
    public static int atEnd(Run run) {
        int last = run.trace().last();
        return run.trace().latest(last, TaskEvent.Finish.class::isInstance).orElse(last);
    }

    private static boolean startsLateRender(Event event) {
        return event instanceof TaskEvent.Start start
                && start.subject() instanceof FrameStage work
                && work.stage() == Stage.RENDER
                && work.frame() >= FRAME;
    }
}
