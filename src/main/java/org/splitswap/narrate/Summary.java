package org.splitswap.narrate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.Times;
import org.splitswap.pipeline.Stage;
import org.splitswap.pool.PoolState;
import org.splitswap.run.FrameStats;
import org.splitswap.run.Run;

/** A run's figures in words. */
public final class Summary {
    private Summary() {}

    public static List<String> lines(Run run) {
        List<String> lines = new ArrayList<>();
        lines.add(run.scenario().title() + " (" + run.device().badge() + ")");
        PoolState pool = run.trace().stateAt(run.trace().last()).pool();
        lines.add("Pool at the end: " + pool(pool));
        run.timeline().stats().ifPresent(stats -> {
            lines.add("Timeline: " + timeline(run));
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
        return "%s · %s free · %s rounding · %s fragmented"
                .formatted(
                        Sizes.format(pool.layout().size()),
                        Sizes.format(pool.freeBytes()),
                        Sizes.format(pool.roundingBytes()),
                        Counts.percent(pool.fragmentation()));
    }

    public static String timeline(Run run) {
        return run.timeline()
                .stats()
                .map(stats -> Counts.of(stats.count(), "frame") + " · " + pace(run, stats))
                .orElse("ends at " + Times.format(run.timeline().endNanos()));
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
