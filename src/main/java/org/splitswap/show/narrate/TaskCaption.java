package org.splitswap.show.narrate;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.buddy.PoolEvent;
import org.splitswap.runtime.sched.GraphEvent;

/** Sums up a step of a task graph: what ended and whom that released, and then what the scheduler made of it. */
record TaskCaption(Step step) {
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
                        Phrases.clause(names(GraphEvent.Cancel.class), "is cancelled", "are cancelled"))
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
