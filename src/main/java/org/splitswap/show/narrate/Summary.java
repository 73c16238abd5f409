package org.splitswap.show.narrate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.profile.DisplayStats;
import org.splitswap.run.result.Demand;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.HazardGroup;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.PoolHistory;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.SchedulerSettings;
import org.splitswap.show.narrate.caching.CacheWords;
import org.splitswap.show.narrate.caching.SnapshotSummary;
import org.splitswap.show.narrate.kernel.DeviceSentences;
import org.splitswap.show.narrate.kernel.OwnKernelSentences;
import org.splitswap.show.narrate.launch.LaunchSummary;
import org.splitswap.show.narrate.loop.LoopSummary;
import org.splitswap.show.narrate.pool.Notation;

/** A run's statistics in words. */
public final class Summary {
    private static final int MOST_NAMED = 6;

    private Summary() {}

    public static List<String> lines(Run run) {
        List<String> lines = new ArrayList<>();
        lines.add(run.scenario().title()
                + run.badge().map(badge -> " (" + badge + ")").orElse(""));
        if (run.scenario().snapshot().isPresent()) {
            lines.addAll(new SnapshotSummary(run, run.scenario().snapshot().get()).lines());
            return lines;
        }
        if (run.launch().isPresent()) {
            lines.addAll(new LaunchSummary(run).lines());
            DeviceSentences.of(run).ifPresent(lines::add);
            return lines;
        }
        failures(run).ifPresent(lines::add);
        PoolView pool = run.end().pool();
        lines.add("Pool at the end: " + pool(pool)
                + (pool.movedBytes() > 0 ? " · " + Sizes.format(pool.movedBytes()) + " moved" : ""));
        lines.add(peak(run));
        if (pool instanceof CachingState cache) {
            lines.add("At most %s was reserved.".formatted(new CacheWords(cache).size(cache.peakReserved())));
        }
        lines.add(leaks(run));
        run.tasks().ifPresent(tasks -> lines.add("Tasks: " + timeline(run) + " · " + scheduler(tasks)));
        run.timeline().stats().ifPresent(stats -> {
            lines.add("Total time: " + Times.format(run.timeline().endNanos()));
            lines.add("Timeline: " + frames(run, FramePace.of(run).orElseThrow()));
            allocationNanos(run)
                    .ifPresent(nanos -> lines.add("Allocation: " + Times.format(Math.round(nanos)) + " a frame"));
            lines.add("Mean stages: "
                    + Stream.of(Stage.values())
                            .map(stage -> stage.lane() + " "
                                    + Times.format(stats.stages().nanos(stage)))
                            .collect(Collectors.joining(" · ")));
        });
        run.map().ifPresent(map -> {
            LoopSummary loop = new LoopSummary(run);
            loop.display().ifPresent(lines::add);
            Optional<OwnKernelSentences> own = OwnKernelSentences.of(run);
            lines.addAll(
                    own.isPresent() && run.timeline().stats().isPresent()
                            ? own.get().lines()
                            : List.of(labels(run, map)));
            List<String> hazards = loop.hazards();
            lines.addAll(hazards.isEmpty() && run.scenario().program().isPresent() ? List.of("No hazards.") : hazards);
            loop.deadlock().ifPresent(lines::add);
        });
        return lines;
    }

    private static String labels(Run run, MapResult map) {
        if (run.timeline().stats().isEmpty()) {
            return run.trace()
                            .next(
                                    run.trace().endOfStep(run.scenario().steps().size()),
                                    PoolEvent.OutOfMemory.class::isInstance)
                            .isPresent()
                    ? "No frame ran, because the pipeline's buffers did not all fit in the pool."
                    : "No frame ran, because the loop issued no command that could start.";
        }
        return !run.timeline().stats().get().drawn() && map.checkedLabels() == 0
                ? "Labels: none checked, because the loop draws no frame"
                : "Labels: %s checked against the same kernel in Java, %s wrong"
                        .formatted(Counts.format(map.checkedLabels()), Counts.format(map.wrongLabels()));
    }

    private static String frames(Run run, FramePace pace) {
        return count(run, pace) + " · " + pace(pace)
                + (pace.seen().drawn() && run.ring().orElseThrow().display().isEmpty() ? lateFrames(run) : "");
    }

    private static String count(Run run, FramePace pace) {
        return Counts.of(pace.seen().count(), "frame")
                + (pace.seen().drawn() ? "" : ", not drawn")
                + (run.timeline().skipped() > 0
                        ? ", " + Counts.format(run.timeline().skipped()) + " left out"
                        : "");
    }

    /** What would be missed at a glance, before the rest. */
    private static String warnings(Run run) {
        int hazards = run.ring().isPresent() ? HazardGroup.all(run).size() : 0;
        return (run.ring().isPresent() && new LoopSummary(run).deadlock().isPresent() ? "deadlock · " : "")
                + (hazards > 0 ? Counts.of(hazards, "hazard") + " · " : "");
    }

    public static String pool(PoolView pool) {
        return Notation.of(pool.layout()).size(pool.layout().size()) + " · " + poolUse(pool);
    }

    public static String poolUse(PoolView pool) {
        if (pool instanceof CachingState cache) {
            return new CacheWords(cache).status();
        }
        // Only buddy has a measure of its own, since it can never gather all that is free into one block.
        boolean ownMeasure = pool.layout().allocator() == AllocatorKind.BUDDY && pool.commonFragmentation() > 0;
        return "%s · %s external".formatted(poolBytes(pool), Counts.percent(pool.commonFragmentation()))
                + (ownMeasure ? " · %s recoverable by compaction".formatted(Counts.percent(pool.fragmentation())) : "");
    }

    /** The figures that hold even in the middle of a split or a merge. */
    public static String poolBytes(PoolView pool) {
        Notation notation = Notation.of(pool.layout());
        return "%s free · %s internal fragmentation"
                .formatted(notation.size(pool.freeBytes()), notation.size(pool.roundingBytes()));
    }

    public static String timeline(Run run) {
        Optional<FramePace> pace = FramePace.of(run);
        if (pace.isPresent()) {
            String total = run.ring().orElseThrow().isPlainRing()
                    ? ""
                    : Times.format(run.timeline().endNanos()) + " in all · ";
            return warnings(run)
                    + DisplayStats.of(run)
                            .map(display ->
                                    count(run, pace.get()) + " · simulated display: " + LoopSummary.pace(display))
                            .orElseGet(() -> total + frames(run, pace.get()));
        }
        String end = warnings(run) + "ends at " + Times.format(run.timeline().endNanos());
        return run.tasks()
                .map(tasks -> outcomes(run, tasks) + " · " + end
                        + (IntStream.range(0, tasks.graph().size())
                                        .anyMatch(task -> tasks.isStandIn(task, run.device()))
                                ? " · tasks with a stated time are dummy jobs"
                                : ""))
                .orElse(end);
    }

    /** A running pipeline's frame rate, against its budget. */
    public static String rate(Run run) {
        Optional<DisplayStats> display = DisplayStats.of(run).filter(stats -> stats.periodNanos() > 0);
        if (display.isPresent()) {
            return "simulated display: %s · %s"
                    .formatted(LoopSummary.pace(display.get()), run.device().badge());
        }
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

    /** All that there is to say about a run's memory once it is over, the worst first. */
    public static String memory(Run run) {
        if (run.end().pool() instanceof CachingState cache && cache.recording().isPresent()) {
            return "At most %s was allocated, and %s reserved."
                    .formatted(Sizes.format(run.history().peakAllocated()), Sizes.format(cache.peakReserved()));
        }
        return failures(run).map(failed -> failed + " ").orElse("") + leaks(run) + " " + peak(run);
    }

    /** The requests that got no block, if there were any, and how much was wanted in all. */
    private static Optional<String> failures(Run run) {
        Demand demand = run.history().demand();
        List<Demand.Request> failed = demand.failed();
        return failed.isEmpty()
                ? Optional.empty()
                : Optional.of("%s, of %s (%s). At its peak the demand was %s bytes%s, on %s."
                        .formatted(
                                Counts.of(failed.size(), "failed request"),
                                Counts.format(demand.requests()),
                                firstFew(
                                        failed,
                                        request -> request.name() + " "
                                                + Notation.of(run.layout()).size(request.bytes())),
                                Counts.format(demand.peakBytes()),
                                inBrief(demand.peakBytes()),
                                supply(run.layout())));
    }

    /** An exam gives only its holes, so the used memory between them does not count. */
    private static String supply(PoolLayout layout) {
        List<Long> holes = layout.conventions().holes();
        return holes.isEmpty()
                ? "a pool of " + Notation.of(layout).size(layout.size())
                : "holes of %s in all"
                        .formatted(Notation.of(layout)
                                .size(holes.stream().mapToLong(Long::longValue).sum()));
    }

    public static String peak(Run run) {
        PoolHistory history = run.history();
        boolean allServed = history.demand().failed().isEmpty()
                && run.trace()
                        .next(Trace.START, GraphEvent.WaitForMemory.class::isInstance)
                        .isEmpty();
        return "At the peak, %s bytes%s were %s %s%s."
                .formatted(
                        Counts.format(history.peakRequested()),
                        inBrief(history.peakRequested()),
                        allServed
                                ? "asked for, and "
                                        + (run.layout().allocator() == AllocatorKind.BUDDY
                                                ? "the buddy pool needed"
                                                : "their blocks took")
                                : "granted, and the blocks in use took",
                        Counts.format(history.peakAllocated()),
                        inBrief(history.peakAllocated()));
    }

    /** To follow a count of bytes, unless it would only repeat that. */
    private static String inBrief(long bytes) {
        return bytes < Sizes.K ? "" : " (" + Sizes.format(bytes) + ")";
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
            boolean abandoned = run.end().pool().blocks().stream().anyMatch(block -> !block.reserved())
                    && run.timeline().stats().isEmpty();
            return abandoned
                    ? "Nothing leaks: the pipeline stopped with the buffers that it had taken so far."
                    : "Nothing leaks.";
        }
        Notation notation = Notation.of(run.layout());
        return "Never freed: %s in %s (%s)."
                .formatted(
                        notation.size(leaks.stream().mapToLong(Block::size).sum()),
                        Counts.of(leaks.size(), "block"),
                        firstFew(leaks, block -> block.name() + " " + notation.size(block.size())));
    }

    private static <T> String firstFew(List<T> items, Function<T, String> words) {
        return items.stream()
                .limit(MOST_NAMED)
                .map(words)
                .collect(Collectors.joining(", ", "", items.size() > MOST_NAMED ? ", …" : ""));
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

    private static String pace(FramePace pace) {
        String period = Times.format(pace.seen().periodNanos());
        String latency = Times.format(pace.seen().latencyNanos());
        if (!pace.hasPeriod()) {
            return "no period · latency " + latency;
        }
        return switch (pace.phase()) {
            case STEADY -> "one every %s · latency %s".formatted(period, latency);
            case FLOOD -> "never steady: one every %s, latency %s".formatted(period, latency);
            case START_UP ->
                "start-up: one every %s, latency %s".formatted(period, latency)
                        + pace.steady()
                                .map(steady -> " · once steady: %s and %s"
                                        .formatted(
                                                Times.format(steady.periodNanos()),
                                                Times.format(steady.latencyNanos())))
                                .orElse("");
        };
    }

    private static String lateFrames(Run run) {
        long budget = run.ring().orElseThrow().budgetNanos();
        List<Span<FrameStage>> gaps = run.timeline().gaps().spans();
        long late = gaps.stream().filter(gap -> gap.nanos() > budget).count();
        return gaps.isEmpty()
                ? ""
                : " · %s over the %s budget".formatted(late == 0 ? "none" : Counts.format(late), Times.format(budget));
    }
}
