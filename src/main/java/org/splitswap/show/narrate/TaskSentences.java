package org.splitswap.show.narrate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.TaskRef;

/** Sentences for a task graph's events, given the time of one and the state after it. */
record TaskSentences(Run run, long timeNanos, RunState after, boolean hidesFuture) {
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
                            tasks().isStandIn(task.index(), run.device())
                                    ? " as a dummy job that only fills its stated time"
                                    : "",
                            startCause(task, start));
        }
        if (event instanceof TaskEvent.Stall stall) {
            return new IdleSentences(run, hidesFuture).ofEvent(stall, timeNanos);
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
            return "%s waits for memory, although a lane is idle for it: %s".formatted(name, shortage(wait));
        }
        if (event instanceof GraphEvent.Place place) {
            return "%s goes next, %s. It gets %s, %s."
                    .formatted(name, whyThisTask(place), place.lane(), whyThisLane(place));
        }
        if (event instanceof GraphEvent.Done done) {
            return "%s is done%s%s."
                    .formatted(
                            name,
                            done.tries() == 1 ? "" : ", at try " + done.tries(),
                            givesBack(event.task())
                                    .map(memory -> ", so " + memory)
                                    .orElse(""));
        }
        if (event instanceof GraphEvent.Fail fail) {
            return fail(fail);
        }
        if (event instanceof GraphEvent.Deadlock deadlock) {
            return neverFits(deadlock);
        }
        return event instanceof GraphEvent.Blocked blocked
                ? "%s is blocked and will never run, because it depends%s on %s, which failed."
                        .formatted(
                                name,
                                tasks().graph()
                                                .predecessors(event.task().index())
                                                .contains(blocked.failed().index())
                                        ? ""
                                        : ", through other tasks,",
                                blocked.failed().name())
                : name + " is cancelled, because the run was stopped before it could start.";
    }

    private String shortage(GraphEvent.WaitForMemory wait) {
        if (wait.shortage() instanceof GraphEvent.PoolFull full) {
            return OutOfMemorySentences.reason(wait.task().name(), full.noFit(), after.pool());
        }
        return wait.shortage() instanceof GraphEvent.InUse use
                ? "%s is having its turn with the reserved block %s."
                        .formatted(use.by().name(), wait.task().blockName().orElseThrow())
                : "allocation is paused while the pool defragments.";
    }

    private String whyThisTask(GraphEvent.Place place) {
        return place.runnerUp()
                .map(other -> Rankings.whyBefore(tasks(), place.task().index(), other.index()))
                .orElse("as the only ready task that can");
    }

    private String whyThisLane(GraphEvent.Place place) {
        if (place.choices() == 1) {
            return "the only idle lane that it can use";
        }
        boolean onGpu = place.kind() == LaneKind.GPU;
        GraphTask task = tasks().graph().task(place.task().index());
        boolean anywhere = task.kinds().size() > 1;
        return switch (tasks().settings().policy()) {
            case LEAST_LOADED, SHORTEST_FIRST -> leastLoaded(place);
            case GPU_FIRST ->
                !anywhere
                        ? leastLoaded(place)
                        : onGpu ? "because gpu-first takes a stream when one is idle" : "because no stream is idle";
            case CPU_FIRST ->
                !anywhere
                        ? leastLoaded(place)
                        : onGpu ? "because no worker is idle" : "because cpu-first takes a worker when one is idle";
            case ROUND_ROBIN -> "the next in turn that is idle and that it can use";
            case CRITICAL_PATH ->
                !anywhere || task.nanosOn(LaneKind.GPU) == task.nanosOn(LaneKind.CPU)
                        ? leastLoaded(place)
                        : "where it should take %s, and no idle lane would be quicker"
                                .formatted(Times.format(task.nanosOn(place.kind())));
        };
    }

    private String leastLoaded(GraphEvent.Place place) {
        String worked = Times.format(place.workedNanos());
        return switch (tasks().ties().of(place)) {
            case NONE -> "which has worked least (%s) of its %s idle lanes".formatted(worked, place.choices());
            case LOWER_NUMBER ->
                "which ties for the least work so far (%s), and has the lower number".formatted(worked);
            case STREAM_FIRST -> "which ties for the least work so far (%s), and a stream wins a tie".formatted(worked);
        };
    }

    private String fail(GraphEvent.Fail fail) {
        int index = fail.task().index();
        String why = tasks().isMadeToFail(index, fail.tries())
                ? "as the scenario says it will"
                : "because its labels differ from those of the same kernel in Java";
        String next = fail.willRetry()
                ? "It is ready again, for try %s of %s"
                        .formatted(fail.tries() + 1, tasks().graph().task(index).retries() + 1L)
                : "It has no retry left";
        return "%s fails at try %s, %s. %s%s."
                .formatted(
                        fail.task().name(),
                        fail.tries(),
                        why,
                        next,
                        givesBack(fail.task()).map(memory -> ", and " + memory).orElse(""));
    }

    private String neverFits(GraphEvent.Deadlock stuck) {
        String name = stuck.task().name();
        String fails = "%s fails, because it can never get its memory: %s"
                .formatted(name, OutOfMemorySentences.reason(name, stuck.noFit(), after.pool()));
        if (stuck.noFit().reason() == NoFit.Reason.ABOVE_MAX_BLOCK
                || stuck.holders().isEmpty()) {
            return fails;
        }
        List<String> holders = new ArrayList<>(stuck.holders().stream()
                .map(block -> block.name() + " holds " + Sizes.format(block.size()))
                .toList());
        if (stuck.otherHolders() > 0) {
            holders.add(Counts.format(stuck.otherHolders())
                    + (stuck.otherHolders() == 1 ? " more holds the rest" : " more hold the rest"));
        }
        return "%s %s, and no task is running that could free any.%s"
                .formatted(
                        fails,
                        String.join(", ", holders),
                        OutOfMemorySentences.cures(stuck.noFit(), Advice.NONE, run.layout()));
    }

    private Optional<String> givesBack(TaskRef task) {
        GraphTask.Need need = tasks().graph().task(task.index()).need();
        if (need instanceof GraphTask.Reserved shared) {
            return Optional.of("its turn with " + shared.block() + " is over");
        }
        return need instanceof GraphTask.FromPool ? Optional.of("its memory goes back to the pool") : Optional.empty();
    }

    private String startCause(TaskRef task, TaskEvent.Start start) {
        Wait waited = start.waited();
        String on = waited.on().map(Subject::name).orElse("");
        return switch (waited.cause()) {
            case DEPENDENCY -> on.equals(task.name()) ? "its last try failed" : on + " is done";
            case MEMORY ->
                waited.on().orElse(task) instanceof BlockCopy
                        ? "defragmenting has ended"
                        : tasks().graph().task(task.index()).need() instanceof GraphTask.Reserved shared
                                ? "%s's turn with %s is over".formatted(on, shared.block())
                                : "the end of " + on + " made room for it";
            case BUSY_LANE -> on + " has left that lane";
            // A real host submits a task a moment after the lane that it waited for comes free.
            case BUFFER_SET, WRONG_SET, TICK, HOST, QUEUE, ENGINE, HOST_WAIT, DISPLAY ->
                run.timeline()
                        .lane(start.lane())
                        .flatMap(lane -> lane.work().lastEndedBy(timeNanos - 1))
                        .map(before -> before.what().name() + " has left that lane")
                        .orElse("nothing stands in its way");
        };
    }

    private GraphResult tasks() {
        return run.tasks().orElseThrow();
    }
}
