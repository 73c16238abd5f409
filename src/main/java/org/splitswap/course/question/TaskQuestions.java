package org.splitswap.course.question;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.sched.TaskState;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Rankings;

/** Which task runs next? */
record TaskQuestions(GraphResult tasks, RunState before, long timeNanos, int placed) {
    private static final int MOST_CHOICES = 6;

    static Question next(Facts.RunPosition position) {
        int placed = position.event(GraphEvent.Place.class).task().index();
        TaskQuestions question = new TaskQuestions(
                position.run().tasks().orElseThrow(),
                position.run().trace().stateAt(position.cursor() - 1),
                position.run().trace().timeAt(position.cursor()),
                placed);
        TaskGraph graph = question.tasks.graph();
        Map<String, String> reasons = new LinkedHashMap<>();
        Stream.of(
                        Stream.of(placed),
                        question.tasks.readyQueue(question.before.graph()),
                        question.inState(TaskState.PENDING))
                .flatMap(some -> some)
                .distinct()
                .limit(MOST_CHOICES)
                .sorted()
                .forEach(task -> reasons.put(
                        graph.task(task).name(),
                        task == placed
                                ? new Narrator(position.run()).sentenceAt(position.cursor())
                                : question.whyNot(task)));
        return new Choice(
                "The policy is %s. Which task gets a lane next?"
                        .formatted(Keywords.of(question.tasks.settings().policy())),
                new Question.Stops(position.cursor() - 1, position.cursor()),
                reasons,
                graph.task(placed).name());
    }

    private String whyNot(int task) {
        TaskGraph graph = tasks.graph();
        String name = graph.task(task).name();
        List<Integer> queue = tasks.readyQueue(before.graph()).toList();
        if (!queue.contains(task)) {
            return "%s is not ready: it waits for %s."
                    .formatted(
                            name,
                            graph.predecessors(task).stream()
                                    .filter(other -> before.graph().of(other) != TaskState.DONE)
                                    .limit(MOST_CHOICES)
                                    .map(other -> graph.task(other).name())
                                    .collect(Collectors.joining(", ")));
        }
        if (queue.indexOf(task) > queue.indexOf(placed)) {
            return "%s is ready too. But %s goes %s."
                    .formatted(name, graph.task(placed).name(), Rankings.whyBefore(tasks, placed, task));
        }
        return "%s is ahead in the queue, but %s, so it is overtaken.".formatted(name, obstacle(task));
    }

    private String obstacle(int task) {
        GraphTask.Need need = tasks.graph().task(task).need();
        PoolView pool = before.pool();
        if (need instanceof GraphTask.FromPool own && pool.blockSizeFor(own.bytes()) > pool.largestFree()) {
            return "it needs %s and the largest free one is %s"
                    .formatted(Sizes.aBlock(pool.blockSizeFor(own.bytes())), Sizes.format(pool.largestFree()));
        }
        if (need instanceof GraphTask.Reserved shared
                && inState(TaskState.RUNNING)
                        .anyMatch(other -> tasks.graph().task(other).need().equals(need))) {
            return "another task is using " + shared.block();
        }
        Map<LaneKind, Long> busy = inState(TaskState.RUNNING)
                .flatMap(other -> tasks.tries(other).stream()
                        .filter(one -> one.span().endNanos() > timeNanos)
                        .limit(1))
                .collect(Collectors.groupingBy(tasks::kindOf, Collectors.counting()));
        boolean hasLane = tasks.graph().task(task).kinds().stream()
                .anyMatch(kind -> busy.getOrDefault(kind, 0L)
                        < (kind == LaneKind.GPU
                                ? tasks.settings().streams()
                                : tasks.settings().workers()));
        return hasLane ? "it cannot have its memory yet" : "no lane that it can use is idle";
    }

    private Stream<Integer> inState(TaskState state) {
        return IntStream.range(0, tasks.graph().size())
                .filter(task -> before.graph().of(task) == state)
                .boxed();
    }
}
