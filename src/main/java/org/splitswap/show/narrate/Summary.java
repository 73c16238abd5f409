package org.splitswap.show.narrate;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.PoolHistory;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.buddy.PoolState;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.SchedulerSettings;

/** A run's statistics in words. */
public final class Summary {
    private static final int LEAKS_NAMED = 6;

    private Summary() {}

    public static List<String> lines(Run run) {
        List<String> lines = new ArrayList<>();
        lines.add(run.scenario().title() + " (" + run.device().badge() + ")");
        PoolState pool = run.end().pool();
        lines.add("Pool at the end: " + pool(pool)
                + (pool.movedBytes() > 0 ? " · " + Sizes.format(pool.movedBytes()) + " moved" : ""));
        lines.add(peak(run));
        lines.add(leaks(run));
        run.tasks().ifPresent(tasks -> lines.add("Tasks: " + timeline(run) + " · " + scheduler(tasks)));
        run.timeline().stats().ifPresent(stats -> {
            lines.add("Timeline: " + timeline(run));
            allocationNanos(run)
                    .ifPresent(nanos -> lines.add("Allocation: " + Times.format(Math.round(nanos)) + " a frame"));
            lines.add("Mean stages: "
                    + Stream.of(Stage.values())
                            .map(stage -> stage.lane() + " "
                                    + Times.format(stats.stages().nanos(stage)))
                            .collect(Collectors.joining(" · ")));
        });
        run.map()
                .ifPresent(map -> lines.add(
                        run.timeline().stats().isEmpty()
                                ? "No frame ran, because the buffer sets did not fit in the pool."
                                : "Labels: %s checked against the Java twin, %s wrong"
                                        .formatted(
                                                Counts.format(map.checkedLabels()), Counts.format(map.wrongLabels()))));
        return lines;
    }

    public static String pool(PoolState pool) {
        return Sizes.format(pool.layout().size()) + " · " + poolUse(pool);
    }

    public static String poolUse(PoolState pool) {
        return "%s free · %s rounding · %s fragmented"
                .formatted(
                        Sizes.format(pool.freeBytes()),
                        Sizes.format(pool.roundingBytes()),
                        Counts.percent(pool.fragmentation()));
    }

    public static String timeline(Run run) {
        if (run.timeline().stats().isPresent()) {
            FrameStats stats = run.timeline().stats().get();
            return Counts.of(stats.count(), "frame")
                    + (run.timeline().skipped() > 0
                            ? ", " + Counts.format(run.timeline().skipped()) + " left out"
                            : "") + " · " + pace(run, stats);
        }
        String end = "ends at " + Times.format(run.timeline().endNanos());
        return run.tasks()
                .map(tasks -> outcomes(run, tasks) + " · " + end
                        + (IntStream.range(0, tasks.graph().size())
                                        .anyMatch(task -> tasks.isStandIn(task, run.device()))
                                ? " · timed tasks are stand-ins"
                                : ""))
                .orElse(end);
    }

    /** A running pipeline's frame rate, against its budget. */
    public static String rate(Run run) {
        long budget = run.ring().orElseThrow().budgetNanos();
        return run.timeline()
                        .stats()
                        .map(FrameStats::periodNanos)
                        .filter(period -> period > 0)
                        .map(period -> "%s frames a second · one every %s, %s the %s budget · "
                                .formatted(
                                        Counts.format(Math.round((double) Times.SECOND / period)),
                                        Times.format(period),
                                        period > budget ? "over" : "within",
                                        Times.format(budget)))
                        .orElse("")
                + run.device().badge();
    }

    public static String scheduler(GraphResult tasks) {
        SchedulerSettings settings = tasks.settings();
        return "%s on %s and %s"
                .formatted(
                        Keywords.of(settings.policy()),
                        Counts.of(settings.streams(), "stream"),
                        Counts.of(settings.workers(), "worker"));
    }

    public static String peak(Run run) {
        PoolHistory history = run.history();
        return "At the peak, %s bytes (%s) were asked for, and the buddy pool needed %s (%s)."
                .formatted(
                        Counts.format(history.peakRequested()),
                        Sizes.format(history.peakRequested()),
                        Counts.format(history.peakAllocated()),
                        Sizes.format(history.peakAllocated()));
    }

    /** The mean time that a frame spent on taking buffers and giving them back, if frames do that. */
    public static OptionalDouble allocationNanos(Run run) {
        return IntStream.range(0, run.trace().size())
                .mapToObj(index -> run.trace().get(index).event())
                .filter(FrameEvent.NewBuffers.class::isInstance)
                .mapToLong(event -> ((FrameEvent.NewBuffers) event).nanos())
                .filter(nanos -> nanos > 0)
                .average();
    }

    /** What is still allocated at the end. */
    public static String leaks(Run run) {
        List<Block> leaks = run.leaks();
        if (leaks.isEmpty()) {
            return "Nothing leaks.";
        }
        return "Never freed: %s in %s (%s%s)."
                .formatted(
                        Sizes.format(leaks.stream().mapToLong(Block::size).sum()),
                        Counts.of(leaks.size(), "block"),
                        leaks.stream()
                                .limit(LEAKS_NAMED)
                                .map(block -> block.name() + " " + Sizes.format(block.size()))
                                .collect(Collectors.joining(", ")),
                        leaks.size() > LEAKS_NAMED ? ", …" : "");
    }

    private static String outcomes(Run run, GraphResult tasks) {
        return IntStream.range(0, tasks.graph().size())
                .mapToObj(run.end().graph()::of)
                .collect(Collectors.groupingBy(state -> state, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> Counts.format(count.getValue()) + " " + Keywords.of(count.getKey()))
                .collect(Collectors.joining(", "));
    }

    private static String pace(Run run, FrameStats stats) {
        long budget = run.ring().orElseThrow().budgetNanos();
        long late = run.timeline().gaps().spans().stream()
                .filter(gap -> gap.nanos() > budget)
                .count();
        String period = stats.count() > 1 ? "one every " + Times.format(stats.periodNanos()) + " · " : "";
        return "%slatency %s · %s over the %s budget"
                .formatted(
                        period,
                        Times.format(stats.latencyNanos()),
                        late == 0 ? "none" : Counts.format(late),
                        Times.format(budget));
    }
}
