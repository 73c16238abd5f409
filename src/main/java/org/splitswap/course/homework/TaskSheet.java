package org.splitswap.course.homework;

import java.util.List;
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
import org.splitswap.show.figure.paper.Handout;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

/** A task graph as a problem: schedule it by hand. */
record TaskSheet(Run run) implements Sheet {
    private static final int MOST_TASKS = 24;
    private static final List<String> HEADING =
            List.of("The last task ends at", "The longest path, with each task at its shorter time");

    TaskSheet {
        Sheet.requireAtMost(MOST_TASKS, run.tasks().orElseThrow().graph().size(), "task", run);
    }

    /** The policy, and the times that it goes by. */
    static String[] brief(GraphResult tasks) {
        return new String[] {
            order(tasks.settings().policy()),
            "Shortest times: "
                    + IntStream.range(0, tasks.graph().size())
                            .mapToObj(tasks.graph()::task)
                            .map(task -> task.name() + " " + Times.format(task.shortestNanos()))
                            .collect(Collectors.joining(", "))
                    + "."
        };
    }

    @Override
    public List<Handout.Item> problem() {
        Policy policy = tasks().settings().policy();
        return List.of(
                new Handout.Words("Schedule these tasks by the policy " + Summary.scheduler(tasks())
                        + ". A task is ready when all that it comes after are done. The times are modelled."),
                Sheet.table(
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
                                                                        .orElse("")))),
                new Handout.Heading("1. Draw the schedule"),
                strips().blank(),
                new Handout.Heading("2. Fill in the figures"),
                new Handout.Table(List.of(HEADING, List.of("", ""))));
    }

    @Override
    public List<Handout.Item> solution() {
        Narrator narrator = new Narrator(run);
        return List.of(
                strips(),
                new Handout.Table(
                        List.of(HEADING, List.of(Times.format(run.timeline().endNanos()), path()))),
                new Handout.Heading("Decision by decision"),
                Sheet.table(
                        List.of("At", "Why"),
                        IntStream.range(0, run.trace().size())
                                .boxed()
                                .filter(index -> run.trace().get(index).event() instanceof GraphEvent change
                                        && !(change instanceof GraphEvent.Ready || change instanceof GraphEvent.Done)),
                        index -> List.of(Times.format(run.trace().timeAt(index)), narrator.sentenceAt(index))));
    }

    @Override
    public String key() {
        return strips().rows().stream()
                        .map(lane -> lane.name() + ": "
                                + lane.bars().stream()
                                        .map(bar -> bar.name() + " at " + Times.format(bar.from()))
                                        .collect(Collectors.joining(", ")))
                        .collect(Collectors.joining("; "))
                + "; ends at " + Times.format(run.timeline().endNanos()) + "; longest path " + path();
    }

    private List<String> given(TaskSpec spec) {
        GraphTask task = IntStream.range(0, tasks().graph().size())
                .mapToObj(tasks().graph()::task)
                .filter(sized -> sized.name().equals(spec.node().name()))
                .findFirst()
                .orElseThrow();
        Function<LaneKind, String> time =
                kind -> task.kinds().contains(kind) ? Times.format(task.nanosOn(kind)) : "cannot";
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

    private String path() {
        List<Integer> path = tasks().criticalPath();
        return Times.format(tasks().graph().remainingNanos(path.get(0)))
                + path.stream()
                        .map(task -> tasks().graph().task(task).name())
                        .collect(Collectors.joining(" → ", " (", ")"));
    }

    private Handout.Strips strips() {
        return Sheet.lanes(run, subject -> true, Subject::name);
    }

    private GraphResult tasks() {
        return run.tasks().orElseThrow();
    }
}
