package org.splitswap.show.narrate;

import java.util.Optional;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.sched.TaskRef;

/** Why a scheduler's lane stands idle. Which task it will get next is part of the future. */
record IdleSentences(Run run, boolean hidesFuture) {
    /** For one of the timeline's stalls, which has one cause throughout. */
    String of(TaskEvent.Stall stall) {
        return "Stall: %s %s, because %s.".formatted(stall.lane(), Stalls.standsIdle(stall, hidesFuture), cause(stall));
    }

    /** For a stall as it was logged, at this time. The timeline may have cut it into several. */
    String ofEvent(TaskEvent.Stall logged, long timeNanos) {
        TaskEvent.Stall first = at(logged.lane(), timeNanos).orElse(logged);
        return hidesFuture || first.nanos() == logged.nanos()
                ? of(first)
                : "Stall: %s %s, at first because %s."
                        .formatted(logged.lane(), Stalls.standsIdle(logged, false), cause(first));
    }

    /** The stall that a lane is in from this time on. */
    Optional<TaskEvent.Stall> at(String lane, long timeNanos) {
        return run.timeline().lane(lane).stream()
                .flatMap(spans -> spans.stalls().visible(timeNanos + 1, timeNanos, 0).stream())
                .map(Span::what)
                .findFirst();
    }

    private String cause(TaskEvent.Stall stall) {
        String task = stall.subject().name();
        Wait waited = stall.waited();
        Optional<Subject> on = waited.on().filter(awaited -> !hidesFuture);
        String next = "its next task, " + task + ", ";
        return switch (waited.cause()) {
            case DEPENDENCY ->
                on.map(awaited -> next
                                + (awaited.name().equals(task)
                                        ? "is still on an earlier try"
                                        : "must wait for " + awaited.name()))
                        .orElse("no ready task is left for it");
            case MEMORY ->
                on.map(awaited -> next + "has no memory until "
                                + (awaited instanceof BlockCopy ? "defragmenting" : awaited.name()) + " ends")
                        .orElse("every ready task that could use it%s waits for memory"
                                .formatted(waited.on().isEmpty() ? ", such as " + task + "," : ""));
            case BUSY_LANE ->
                "every ready task, such as %s, can only run on a %s".formatted(task, kindOf((TaskRef) stall.subject()));
            case BUFFER_SET, WRONG_SET, TICK, HOST, QUEUE, ENGINE, HOST_WAIT, DISPLAY ->
                hidesFuture ? "the host has yet to submit its next task" : next + "has yet to be submitted by the host";
        };
    }

    /** The one kind of lane that a task can use. */
    String kindOf(TaskRef task) {
        return run.tasks().orElseThrow().graph().task(task.index()).kinds().contains(LaneKind.GPU)
                ? "stream"
                : "worker";
    }
}
