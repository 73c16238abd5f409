package org.splitswap.show.narrate;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.show.narrate.pool.Step;

/** Sums up a step of a task graph: what ended and whom that released, and then what the scheduler made of it. */
record TaskCaption(Run run, Step step) {
    String text() {
        List<String> decisions = Stream.of(
                        placed(),
                        Phrases.clause(names(GraphEvent.WaitForMemory.class), "waits for memory", "wait for memory"),
                        step.first(PoolEvent.Defrag.class)
                                .map(plan -> "defragmenting begins, with " + Counts.of(plan.moves(), "move")),
                        Phrases.clause(
                                names(GraphEvent.Deadlock.class),
                                "can never get its memory, and fails",
                                "can never get their memory, and fail"),
                        Phrases.clause(blockedBy(names(GraphEvent.Deadlock.class)), "is blocked", "are blocked"),
                        Phrases.clause(names(GraphEvent.Cancel.class), "is cancelled", "are cancelled"),
                        idleBesideReadyTasks())
                .flatMap(Optional::stream)
                .toList();
        return cause() + "." + (decisions.isEmpty() ? "" : " Then " + String.join("; ", decisions) + ".");
    }

    private String cause() {
        Optional<String> ready = Phrases.clause(names(GraphEvent.Ready.class), "is ready", "are ready");
        Optional<TaskEvent.Finish> finish = step.first(TaskEvent.Finish.class);
        if (finish.isEmpty()) {
            return "The work begins" + ready.map(tasks -> ": " + tasks).orElse("");
        }
        Subject ended = finish.get().subject();
        String after = Times.format(finish.get().nanos());
        if (ended instanceof BlockCopy block) {
            return "The copy of %s ends after %s, so it moves from %s to %s"
                    .formatted(
                            block.copy().name(),
                            after,
                            Sizes.exact(block.copy().from()),
                            Sizes.exact(block.copy().to()));
        }
        Optional<GraphEvent.Fail> failure = step.all(GraphEvent.Fail.class)
                .filter(fail -> fail.task().equals(ended))
                .findFirst();
        if (failure.isPresent()) {
            return "%s fails after %s, %s"
                    .formatted(
                            ended.name(),
                            after,
                            failure.get().willRetry()
                                    ? "and is ready for another try"
                                    : "with no retry left"
                                            + Phrases.clause(
                                                            blockedBy(List.of(ended.name())),
                                                            "is blocked",
                                                            "are blocked")
                                                    .map(blocked -> ", so " + blocked)
                                                    .orElse(""));
        }
        List<String> released = step.all(GraphEvent.Ready.class)
                .filter(now -> now.last().equals(Optional.of(ended)))
                .map(now -> now.task().name())
                .toList();
        return "%s ends after %s%s%s"
                .formatted(
                        ended.name(),
                        after,
                        step.all(PoolEvent.Free.class)
                                .filter(free -> free.block().name().equals(ended.name()))
                                .map(free -> " and frees "
                                        + Sizes.format(free.block().size()))
                                .findFirst()
                                .orElse(""),
                        Phrases.clause(released, "is ready", "are ready")
                                .map(tasks -> ", so " + tasks)
                                .orElse(""));
    }

    private Optional<String> placed() {
        List<String> places = step.all(GraphEvent.Place.class)
                .map(place -> place.task().name() + " gets " + place.lane())
                .toList();
        return places.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        places.size() <= Phrases.MOST_NAMED
                                ? Phrases.and(places)
                                : Phrases.some(names(GraphEvent.Place.class)) + " get a lane each");
    }

    /** The lanes that this step leaves idle although a task is ready. One that waits for memory has been mentioned already. */
    private Optional<String> idleBesideReadyTasks() {
        long nanos = step.endNanos();
        List<TaskEvent.Stall> stalls = run.timeline().lanes().stream()
                .flatMap(lane -> lane.stalls().visible(nanos + 1, nanos, 0).stream())
                .filter(span -> span.startEvent() <= step.lastCursor()
                        && run.trace().stepAt(span.startEvent()) == step.number())
                .map(Span::what)
                .toList();
        List<TaskEvent.Stall> wrongKind = stalls.stream()
                .filter(stall -> stall.waited().cause() == Wait.Cause.BUSY_LANE)
                .toList();
        List<String> shortOfMemory = stalls.stream()
                .filter(stall -> stall.waited().cause() == Wait.Cause.MEMORY
                        && step.first(GraphEvent.WaitForMemory.class).isEmpty())
                .map(TaskEvent::lane)
                .toList();
        return Phrases.clause(shortOfMemory, "stands idle", "stand idle")
                .map(lanes -> lanes + ", because no ready task that could run there has its memory")
                .or(() -> Phrases.clause(wrongKind.stream().map(TaskEvent::lane).toList(), "stands idle", "stand idle")
                        .map(lanes -> lanes + ", because every ready task needs a "
                                + new IdleSentences(run, true)
                                        .kindOf((TaskRef) wrongKind.get(0).subject())));
    }

    private List<String> blockedBy(List<String> failed) {
        Set<String> causes = Set.copyOf(failed);
        return step.all(GraphEvent.Blocked.class)
                .filter(blocked -> causes.contains(blocked.failed().name()))
                .map(blocked -> blocked.task().name())
                .toList();
    }

    private List<String> names(Class<? extends GraphEvent> type) {
        return step.all(type).map(event -> event.task().name()).toList();
    }
}
