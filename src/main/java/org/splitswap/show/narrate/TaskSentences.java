package org.splitswap.show.narrate;

import java.util.stream.Collectors;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.TaskRef;

/** Sentences for a task graph's events, given the state after one. */
record TaskSentences(GraphResult tasks, DeviceInfo device, RunState after, boolean hidesFuture) {
    String of(TaskEvent event, TaskRef task) {
        if (event instanceof TaskEvent.Submit) {
            return "%s has its lane%s, so the host submits it to %s."
                    .formatted(task.name(), task.blockName().isPresent() ? " and its memory" : "", event.lane());
        }
        if (event instanceof TaskEvent.Start start) {
            return "%s starts on %s%s, because %s."
                    .formatted(
                            task.name(),
                            event.lane(),
                            tasks.isStandIn(task.index(), device) ? " as a calibrated stand-in" : "",
                            startCause(task, start.waited()));
        }
        if (event instanceof TaskEvent.Stall stall) {
            return "Stall: %s %s, because its next task, %s, %s."
                    .formatted(
                            event.lane(),
                            Stalls.standsIdle(stall, hidesFuture),
                            task.name(),
                            stallCause(task, stall.waited()));
        }
        return "%s ends after %s, so %s is idle again."
                .formatted(task.name(), Times.format(((TaskEvent.Finish) event).nanos()), event.lane());
    }

    String of(GraphEvent event) {
        String name = event.task().name();
        if (event instanceof GraphEvent.Ready ready) {
            return name + " is ready, because "
                    + ready.last()
                            .map(last -> last.name() + ", the last task that it waited for, is done.")
                            .orElse("it depends on no other task.");
        }
        if (event instanceof GraphEvent.WaitForMemory wait) {
            return "%s waits for memory, and holds no lane meanwhile: %s".formatted(name, shortage(wait));
        }
        if (event instanceof GraphEvent.Place place) {
            return "%s goes next, %s. It gets %s, %s."
                    .formatted(name, whyThisTask(place), place.lane(), whyThisLane(place));
        }
        if (event instanceof GraphEvent.Done done) {
            return "%s is done, having succeeded at try %d%s.".formatted(name, done.tries(), handsBack(event.task()));
        }
        if (event instanceof GraphEvent.Fail fail) {
            return fail(fail);
        }
        if (event instanceof GraphEvent.Deadlock deadlock) {
            return deadlock(deadlock);
        }
        return event instanceof GraphEvent.Blocked blocked
                ? "%s is blocked and will never run, because it depends on %s, which failed. Other tasks go on."
                        .formatted(name, blocked.failed().name())
                : name + " is cancelled, because the run was stopped before it could start.";
    }

    private String shortage(GraphEvent.WaitForMemory wait) {
        if (wait.shortage() instanceof GraphEvent.PoolFull full) {
            return OutOfMemorySentences.reason(
                    wait.task().name(), full.noFit(), after.pool().layout());
        }
        return wait.shortage() instanceof GraphEvent.InUse use
                ? "%s is having its turn with the reserved block %s."
                        .formatted(use.by().name(), wait.task().blockName().orElseThrow())
                : "allocation is paused while the pool defragments.";
    }

    private String whyThisTask(GraphEvent.Place place) {
        return place.runnerUp()
                .map(other -> Rankings.whyBefore(tasks, place.task().index(), other.index()))
                .orElse("as the only ready task that can");
    }

    private String whyThisLane(GraphEvent.Place place) {
        if (place.choices() == 1) {
            return "the only idle lane that it can use";
        }
        String leastLoaded = "which has worked least (%s) of its %d idle lanes"
                .formatted(Times.format(place.workedNanos()), place.choices());
        boolean onGpu = place.kind() == LaneKind.GPU;
        GraphTask task = tasks.graph().task(place.task().index());
        boolean anywhere = task.kinds().size() > 1;
        return switch (tasks.settings().policy()) {
            case LEAST_LOADED, SHORTEST_FIRST -> leastLoaded + ((anywhere && onGpu) ? "; a stream wins a tie" : "");
            case GPU_FIRST ->
                !anywhere
                        ? leastLoaded
                        : onGpu ? "because gpu-first takes a stream when one is idle" : "because no stream is idle";
            case CPU_FIRST ->
                !anywhere
                        ? leastLoaded
                        : onGpu ? "because no worker is idle" : "because cpu-first takes a worker when one is idle";
            case ROUND_ROBIN -> "the next in turn that is idle and that it can use";
            case CRITICAL_PATH ->
                !anywhere
                        ? leastLoaded
                        : "where it should finish first of the idle lanes, in "
                                + Times.format(task.nanosOn(place.kind()));
        };
    }

    private String fail(GraphEvent.Fail fail) {
        int index = fail.task().index();
        String why = tasks.isMadeToFail(index, fail.tries())
                ? "as the scenario says it will"
                : "because its labels differ from the Java twin's";
        String next = fail.willRetry()
                ? "It is ready again, for try %d of %d"
                        .formatted(fail.tries() + 1, tasks.graph().task(index).retries() + 1)
                : "It has no retry left";
        return "%s fails at try %d, %s%s. %s."
                .formatted(fail.task().name(), fail.tries(), why, handsBack(fail.task()), next);
    }

    private String deadlock(GraphEvent.Deadlock deadlock) {
        String holders = deadlock.holders().stream()
                .map(block -> block.name() + " holds " + Sizes.format(block.size()))
                .collect(Collectors.joining(", "));
        String others = deadlock.otherHolders() == 0
                ? ""
                : ", and %s more hold the rest".formatted(Counts.format(deadlock.otherHolders()));
        return "Deadlock: %s %so running task can free any, so it fails.%s"
                .formatted(
                        OutOfMemorySentences.reason(
                                deadlock.task().name(),
                                deadlock.noFit(),
                                after.pool().layout()),
                        holders.isEmpty() ? "N" : holders + others + ", and n",
                        OutOfMemorySentences.cures(deadlock.noFit(), Advice.NONE));
    }

    private String handsBack(TaskRef task) {
        GraphTask.Need need = tasks.graph().task(task.index()).need();
        if (need instanceof GraphTask.Reserved shared) {
            return ", so its turn with " + shared.block() + " is over";
        }
        return need instanceof GraphTask.FromPool ? ", so its memory goes back to the pool" : "";
    }

    private static String startCause(TaskRef task, Wait waited) {
        String on = waited.on().map(Subject::name).orElse("");
        return switch (waited.cause()) {
            case DEPENDENCY -> on.equals(task.name()) ? "its last try failed" : on + " is done";
            case MEMORY -> "the end of " + on + " made room for it";
            case BUSY_LANE -> on + " has left that lane";
            case BUFFER_SET, WRONG_SET, TICK, HOST -> "nothing stands in its way";
        };
    }

    private static String stallCause(TaskRef task, Wait waited) {
        String on = waited.on().map(Subject::name).orElse("");
        return switch (waited.cause()) {
            case DEPENDENCY -> on.equals(task.name()) ? "is still on an earlier try" : "must wait for " + on;
            case MEMORY -> "has no memory until " + on + " ends";
            case BUSY_LANE, BUFFER_SET, WRONG_SET, TICK, HOST -> "has yet to be submitted by the host";
        };
    }
}
