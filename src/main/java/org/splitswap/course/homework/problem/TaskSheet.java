package org.splitswap.course.homework.problem;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.TaskSpec;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphTask;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

/** A task graph as a problem: schedule it by hand. */
record TaskSheet(Run run) implements Sheet {
    static final int MOST_TASKS = 24;

    static long longestNanos(TaskGraph graph) {
        return IntStream.range(0, graph.size())
                .boxed()
                .flatMap(task -> graph.task(task).expectedNanos().values().stream())
                .reduce(0L, Math::max);
    }

    /** The policy, and the times that it goes by. */
    static List<String> brief(GraphResult tasks) {
        return List.of(
                order(tasks.settings().policy()),
                "Shortest times: "
                        + IntStream.range(0, tasks.graph().size())
                                .mapToObj(tasks.graph()::task)
                                .map(task -> task.name() + " " + Times.format(task.shortestNanos()))
                                .collect(Collectors.joining(", "))
                        + ".");
    }

    @Override
    public List<Handout.Item> statement() {
        Policy policy = tasks().settings().policy();
        return List.of(
                new Handout.Words(
                        "Schedule these tasks by the policy " + Summary.scheduler(tasks())
                                + ". A task is ready when all that it comes after are done. It starts at time 0, and the times are modelled."),
                Handout.Table.of(
                        List.of("Task", "On a stream", "On a worker", "After", "Also"),
                        run.scenario().tasks().orElseThrow().tasks().stream(),
                        this::given),
                new Handout.Words(
                        "Whenever a lane is idle and a task that can use it is ready, that task starts. %s %s On a tie between lanes, the one that has worked least so far wins, then a stream, then the lower number. Tasks that end at the same time all end before any starts.%s"
                                .formatted(
                                        order(policy),
                                        lane(policy),
                                        run.history().peakAllocated() == 0
                                                ? ""
                                                : " A task takes its memory from a buddy pool of %s%s; one that cannot have it waits, and can be overtaken."
                                                        .formatted(
                                                                Sizes.format(run.layout()
                                                                        .size()),
                                                                run.scenario().steps().stream()
                                                                        .map(Operation::text)
                                                                        .reduce((a, b) -> a + ", " + b)
                                                                        .map(steps -> ", after " + steps)
                                                                        .orElse("")))));
    }

    @Override
    public List<Handout.Item> scratch() {
        return List.of(new Handout.Heading("Draw the schedule"), strips().blank());
    }

    @Override
    public List<Ask> asks() {
        TaskGraph graph = tasks().graph();
        Unit unit = Unit.ofTime(longestNanos(graph));
        List<Integer> path = tasks().criticalPath();
        boolean plain = run.scenario().tasks().orElseThrow().tasks().stream()
                .allMatch(task -> task.fails() == 0 && task.node().need() instanceof GraphTask.NoMemory);
        return List.of(
                new Ask(
                        plain ? "At what time does each task end?" : "At what time does each task's last try end?",
                        Optional.of("if it does not run").filter(always -> !plain),
                        IntStream.range(0, graph.size())
                                .mapToObj(task -> end(task, unit))
                                .toList()),
                new Ask(
                        "When does the last task end (the makespan)? How long is the longest path through the graph, with each task at its shorter time?",
                        List.of(
                                new Answer(
                                        "makespan", unit, run.timeline().endNanos(), "It is the latest of those ends."),
                                new Answer(
                                        "longest-path",
                                        unit,
                                        graph.remainingNanos(path.get(0)),
                                        path.stream()
                                                .map(graph::task)
                                                .map(task -> task.name() + " (" + unit.text(task.shortestNanos()) + ")")
                                                .collect(Collectors.joining(" → ", "The path is ", "."))))));
    }

    private Answer end(int task, Unit unit) {
        Optional<GraphResult.Try> last = tasks().lastTry(task);
        return new Answer(
                "end-" + tasks().graph().task(task).name(),
                unit,
                last.stream().mapToLong(one -> one.span().endNanos()).findFirst(),
                last.map(one -> "It starts on %s at %s, and takes %s there."
                                .formatted(
                                        run.timeline().lanes().get(one.lane()).name(),
                                        unit.text(one.span().startNanos()),
                                        unit.text(one.span().endNanos()
                                                - one.span().startNanos())))
                        .orElse("It never gets its memory, or comes after a task that fails."));
    }

    @Override
    public List<Handout.Item> working() {
        Narrator narrator = new Narrator(run);
        return List.of(
                strips(),
                new Handout.Heading("Decision by decision"),
                Handout.Table.of(
                        List.of("At", "Why"),
                        IntStream.range(0, run.trace().size())
                                .boxed()
                                .filter(index -> run.trace().get(index).event() instanceof GraphEvent change
                                        && !(change instanceof GraphEvent.Ready || change instanceof GraphEvent.Done)),
                        index -> List.of(Times.format(run.trace().timeAt(index)), narrator.sentenceAt(index))));
    }

    private List<String> given(TaskSpec spec) {
        GraphTask task = IntStream.range(0, tasks().graph().size())
                .mapToObj(tasks().graph()::task)
                .filter(sized -> sized.name().equals(spec.node().name()))
                .findFirst()
                .orElseThrow();
        Function<LaneKind, String> time =
                kind -> task.kinds().contains(kind) ? Sheet.given(task.nanosOn(kind)) : "cannot";
        String also = Stream.of(
                        task.need() instanceof GraphTask.FromPool own
                                ? "needs " + Sizes.format(own.bytes())
                                : task.need() instanceof GraphTask.Reserved shared
                                        ? "takes turns with " + shared.block()
                                        : "",
                        task.priority() == 0 ? "" : "priority " + task.priority() + " (the higher goes first)",
                        spec.fails() == 0
                                ? ""
                                : "fails %s of at most %s"
                                        .formatted(Counts.of(spec.fails(), "time"), task.retries() + 1))
                .filter(text -> !text.isEmpty())
                .reduce((a, b) -> a + "; " + b)
                .orElse("–");
        return List.of(
                task.name(),
                time.apply(LaneKind.GPU),
                time.apply(LaneKind.CPU),
                task.after().isEmpty() ? "–" : String.join(", ", task.after()),
                also);
    }

    private static String order(Policy policy) {
        return switch (policy) {
            case SHORTEST_FIRST ->
                "Of the ready tasks, the one with the shortest time goes first; on a tie, the one listed first.";
            case CRITICAL_PATH ->
                "Of the ready tasks, the one with the longest path from its start to the end goes first, counting each task at its shorter time; on a tie, the one listed first.";
            default -> "Of the ready tasks, the one listed first goes first.";
        };
    }

    private static String lane(Policy policy) {
        return switch (policy) {
            case LEAST_LOADED, SHORTEST_FIRST -> "It takes the idle lane that has worked least.";
            case GPU_FIRST -> "It takes a stream if one is idle.";
            case CPU_FIRST -> "It takes a worker if one is idle.";
            case ROUND_ROBIN -> "It takes the next idle lane in turn, streams before workers.";
            case CRITICAL_PATH -> "It takes the idle lane on which it is quickest.";
        };
    }

    private Handout.Strips strips() {
        return Diagrams.lanes(run, subject -> true, Subject::name);
    }

    private GraphResult tasks() {
        return run.tasks().orElseThrow();
    }
}
