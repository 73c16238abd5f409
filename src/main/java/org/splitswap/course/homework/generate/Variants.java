package org.splitswap.course.homework.generate;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.homework.problem.Solver;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.TaskSpec;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;

/**
 * Variants of a lecturer's own problem. The steps, the graph and the settings stay, the sizes and times change, and a draw
 * counts only if it takes as much work as the original.
 *
 * <p>A sheet that has been handed out must stay what it is, so nothing here may ever change what given dice draw.
 */
record Variants(ProblemKind kind, Scenario original, double spread, Solver solver) {
    /** After so many draws that are harder or easier, the spread is halved. At last there is none, and so the search ends. */
    private static final int DRAWS_AT_A_SPREAD = 400;

    Scenario draw(Random random) {
        Object wanted = effort(original);
        for (int draws = 0; ; draws++) {
            Progress.stopIfCancelled();
            Scenario variant = varied(random, Math.scalb(spread, -draws / DRAWS_AT_A_SPREAD));
            if (effort(variant).equals(wanted)) {
                return variant;
            }
        }
    }

    /** A value that is equal for problems that are equally hard. */
    private Object effort(Scenario scenario) {
        return switch (kind) {
            case POOL -> Effort.tally(Effort.events(scenario).stream());
            case FITS -> Effort.tally(Effort.eventsOfFits(scenario).stream().flatMap(List::stream));
            case PIPELINE -> Effort.Pace.of(scenario.ring().orElseThrow());
            case STREAMS -> kind; // it has the same commands to place, whatever their times
            case TASKS -> Effort.contests(solver.run(scenario));
        };
    }

    private Scenario varied(Random random, double share) {
        return switch (kind) {
            case POOL, FITS -> withOtherSizes(random, share);
            case PIPELINE, STREAMS -> {
                RingSettings ring = original.ring().orElseThrow();
                StageTimes times = ring.stageTimes().orElseThrow();
                long grain = timeGrain(times.nanos(times.longest()) / ring.chunks());
                StageTimes others = StageTimes.of(stage ->
                        near(times.nanos(stage), grain * (stage == Stage.RENDER ? 1 : ring.chunks()), share, random));
                yield original.withRing(draft -> draft.stageTimes = Optional.of(others));
            }
            case TASKS -> {
                List<TaskSpec> tasks = original.tasks().orElseThrow().tasks();
                long grain = timeGrain(tasks.stream()
                        .mapToLong(task -> task.node().shortestNanos())
                        .max()
                        .orElse(0));
                yield original.withTasks(tasks.stream()
                        .map(task -> new TaskSpec(
                                task.node().withTimes(nanos -> near(nanos, grain, share, random)),
                                task.cluster(),
                                task.fails()))
                        .toList());
            }
        };
    }

    private Scenario withOtherSizes(Random random, double share) {
        List<Long> holes = original.pool().conventions().holes();
        long bits = LongStream.concat(
                        original.steps().stream().flatMapToLong(step -> step.requested().stream()),
                        holes.stream().mapToLong(Long::longValue))
                .reduce(0, (one, other) -> one | other);
        // Sizes keep the unit that they are all written in.
        long grain = LongStream.of(original.pool().conventions().page().orElse(Sizes.M), Sizes.K, 1)
                .filter(unit -> bits % unit == 0)
                .findFirst()
                .orElseThrow();
        List<Operation> steps = original.steps().stream()
                .map(step -> step instanceof Operation.Request request
                        ? new Operation.Request(
                                request.verb(),
                                request.name(),
                                near(request.bytes(), grain, share, random),
                                request.stream())
                        : step)
                .toList();
        // A pool with a size of its own must go on holding its holes.
        return original.pool().size().isPresent()
                ? original.withSteps(steps)
                : original.withSteps(steps)
                        .withPool(original.pool()
                                .withHoles(holes.stream()
                                        .map(bytes -> near(bytes, grain, share, random))
                                        .toList()));
    }

    /** Two digits for the longest time: tenths of a millisecond for 5 ms, and whole ones for 50. */
    private static long timeGrain(long longest) {
        long grain = 1;
        while (longest / grain >= 100) {
            grain *= 10;
        }
        return grain;
    }

    /** A value some whole grains away from another, by no more than a share of it. */
    private static long near(long value, long grain, double share, Random random) {
        int reach = (int) Math.min(1_000_000, value * share / grain);
        return value + grain * Dice.between(random, -reach, reach);
    }
}
