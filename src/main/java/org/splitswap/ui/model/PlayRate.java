package org.splitswap.ui.model;

import java.util.OptionalInt;
import java.util.function.Predicate;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.simt.trace.WarpEvent;

/**
 * How fast a run plays. A pipeline or a task graph takes its memory before the clock first moves, and gives it back
 * after the clock has stopped. Those events are many and are not what the run is about, so they pass quickly.
 *
 * @param setUpEnd the last event before any work ends
 * @param workEnd the last event of the step in which the last work ends
 * @param last the last event
 */
record PlayRate(int setUpEnd, int workEnd, int last) {
    /** Long enough for the eye to follow a block from the back of a room. */
    static final double SHOWN_SECONDS = 0.45;

    /** For an event that moves nothing but the cursor. */
    private static final double PASSED_SECONDS = 0.07;

    /** Long enough to see that something happened, and too short for a class to wonder whether anything will. */
    private static final double QUICK_SECONDS = 1.5;

    /** So few events are no wait, and play like any others. */
    private static final int FEW_EVENTS = 2;

    static final PlayRate NONE = new PlayRate(Trace.START, Trace.START, Trace.START);

    static PlayRate of(Run run) {
        Trace<RunState> trace = run.trace();
        Predicate<Event> endsWork =
                event -> event instanceof TaskEvent.Finish finish && !(finish.subject() instanceof BlockCopy);
        OptionalInt first = run.scenario().isPoolOnly() || run.launch().isPresent()
                ? OptionalInt.empty()
                : trace.next(Trace.START, endsWork);
        if (first.isEmpty()) {
            return new PlayRate(Trace.START, trace.last(), trace.last());
        }
        int lastEnd = trace.latest(trace.last(), endsWork).orElseThrow();
        return new PlayRate(first.getAsInt() - 1, trace.endOfStep(trace.stepAt(lastEnd)), trace.last());
    }

    /** How long an event's animation takes. */
    static double secondsFor(Event event) {
        if (event instanceof WarpEvent.Statement) {
            return SHOWN_SECONDS / 3;
        }
        return event instanceof PoolEvent
                        || event instanceof FrameEvent.Swap
                        || (event instanceof WarpEvent && !(event instanceof WarpEvent.Assign))
                ? SHOWN_SECONDS
                : PASSED_SECONDS;
    }

    boolean isSetUp(int event) {
        return event <= setUpEnd;
    }

    /** The events a second with which an event is played. */
    double at(int event, double speed) {
        int together = isSetUp(event) ? setUpEnd + 1 : event > workEnd ? last - workEnd : 0;
        return together > FEW_EVENTS ? Math.max(speed, together / QUICK_SECONDS) : speed;
    }
}
