package org.splitswap.show.narrate;

import java.util.List;
import org.splitswap.base.Times;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.FrameStage;

/** A stall's cause in a few words, for the timeline. */
public final class Stalls {
    private Stalls() {}

    /** Labels from the fullest to the shortest, for whichever fits. */
    public static List<String> labels(Wait waited, int sets) {
        String on = waited.on()
                .map(subject ->
                        subject instanceof FrameStage work ? work.stage().lane() : subject.name())
                .orElse("host");
        return switch (waited.cause()) {
            // Where no task ends the wait, it may be for a task that never runs on this lane.
            case MEMORY ->
                waited.on().isEmpty()
                        ? List.of("a ready task waits for memory", "waits for memory", "no memory")
                        : List.of("waits for memory", "no memory");
            case BUFFER_SET -> List.of("waits: " + setsInUse(sets), "waits for a set", "no set");
            case WRONG_SET -> List.of("waits on the wrong set", "wrong set");
            case TICK -> List.of("waits for the tick", "tick");
            case BUSY_LANE -> List.of("no ready task can run here", "no task fits", "no task");
            case QUEUE -> List.of("behind %s in its queue".formatted(on), "behind " + on, "queue");
            case ENGINE -> List.of("waits for the one copy engine", "waits for the engine", "engine");
            case HOST_WAIT -> List.of("the host waits for " + on, "host waits", "host");
            case DISPLAY -> List.of("waits for the display", "display");
            case DEPENDENCY, HOST ->
                waited.cause() == Wait.Cause.DEPENDENCY && waited.on().isEmpty()
                        ? List.of("no task is ready", "no task")
                        : List.of("waits for " + on, "waits");
        };
    }

    /** How long a stall will last is the one thing that a sentence could know ahead. */
    static String standsIdle(TaskEvent.Stall stall, boolean hidesFuture) {
        return hidesFuture ? "stands idle" : "stands idle for " + Times.format(stall.nanos());
    }

    static String setsInUse(int sets) {
        return sets == 1
                ? "the only set is in use"
                : sets == 2 ? "both sets are in use" : "all " + sets + " sets are in use";
    }
}
