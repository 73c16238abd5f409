package org.splitswap.show.narrate;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Counts;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.HostEvent;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.TaskState;

/**
 * How much sooner a run is over than the one that it is compared with.
 *
 * @param factor empty where no ratio would be honest
 * @param caveat what sets the two apart besides their speed, in a few words; empty if nothing does
 */
public record SpeedUp(OptionalDouble factor, String caveat) {
    public static SpeedUp of(Run baseline, Run run) {
        if (baseline.timeline().endNanos() == 0 || run.timeline().endNanos() == 0) {
            return none("nothing to time");
        }
        if (baseline.device().isMeasured() != run.device().isMeasured()) {
            return none("model against device");
        }
        if (baseline.ring().isPresent() != run.ring().isPresent() || tasksDone(baseline) != tasksDone(run)) {
            return none("different work");
        }
        if (isCutShort(baseline) || isCutShort(run)) {
            return none("a run stops early");
        }
        List<String> caveats = new ArrayList<>();
        if (frames(baseline) != frames(run)) {
            caveats.add("per frame");
        }
        if (!baseline.map().map(MapResult::points).equals(run.map().map(MapResult::points))
                || !stagesRun(baseline).equals(stagesRun(run))) {
            caveats.add("other work");
        }
        if (!baseline.device().name().equals(run.device().name())) {
            caveats.add("other device");
        }
        return new SpeedUp(OptionalDouble.of(nanosPerFrame(baseline) / nanosPerFrame(run)), String.join(", ", caveats));
    }

    /** "2.43×", "1.9× (per frame)" or "none: different work". */
    public String words() {
        return factor.isEmpty()
                ? "none: " + caveat
                : Counts.significant(factor.getAsDouble(), 3) + "×" + (caveat.isEmpty() ? "" : " (" + caveat + ")");
    }

    private static SpeedUp none(String why) {
        return new SpeedUp(OptionalDouble.empty(), why);
    }

    private static boolean isCutShort(Run run) {
        return run.ring().isPresent()
                && run.trace()
                        .next(
                                run.trace().endOfStep(run.scenario().steps().size()),
                                event -> event instanceof HostEvent.Deadlocks || event instanceof PoolEvent.OutOfMemory)
                        .isPresent();
    }

    private static long tasksDone(Run run) {
        GraphState end = run.end().graph();
        return run.tasks()
                .map(tasks -> IntStream.range(0, tasks.graph().size())
                        .filter(task -> end.of(task) == TaskState.DONE)
                        .count())
                .orElse(0L);
    }

    private static Set<Stage> stagesRun(Run run) {
        return run.timeline().lanes().stream()
                .filter(lane -> !lane.work().spans().isEmpty())
                .flatMap(lane -> lane.stage().stream())
                .collect(Collectors.toSet());
    }

    private static int frames(Run run) {
        return run.timeline().stats().map(FrameStats::count).orElse(1);
    }

    private static double nanosPerFrame(Run run) {
        return (double) run.timeline().endNanos() / frames(run);
    }
}
