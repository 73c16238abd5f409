package org.splitswap.perf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;

/** Scenarios of any length, for the benchmarks. */
public enum LongRuns {
    PIPELINE,
    /** A loop with two races in every frame. */
    RACES,
    /** A pool whose live blocks are a tenth of its operations, so that a longer run also has a larger tree. */
    POOL,
    /** A pool with 5,000 live blocks, however long it runs. */
    STEADY_POOL,
    TASKS;

    /** A scenario of about so many events. */
    public Scenario scenario(int events) {
        return switch (this) {
            case PIPELINE -> Runs.scenario("pipeline: {kernel: grid, points: 100, frames: " + events / 21 + "}");
            case RACES ->
                Runs.scenario(
                        "pipeline: {kernel: grid, points: 100, fault: shared-buffer, frames: " + events / 23 + "}");
            case POOL -> pool(events * 10 / 21, events / 21);
            case STEADY_POOL -> pool(events * 10 / 21, 5000);
            case TASKS -> tasks(events / 10);
        };
    }

    public static Run run(Scenario scenario) {
        return new Runner(Runs.NO_OPENCL).run(scenario, DeviceChoice.MODEL, Progress.NONE);
    }

    /** The pool fills, and then blocks come and go at random. */
    static Scenario pool(int operations, int liveBlocks) {
        Random random = new Random(1);
        List<Operation> steps = new ArrayList<>();
        int[] live = new int[liveBlocks];
        for (int name = 0; steps.size() < operations; name++) {
            int slot = name < live.length ? name : random.nextInt(live.length);
            if (name >= live.length) {
                steps.add(new Operation.Free("p" + live[slot]));
            }
            live[slot] = name;
            steps.add(Operation.alloc("p" + name, 1 + random.nextInt(4096 << random.nextInt(4))));
        }
        return Runs.scenario("{pool: {size: 1G}, steps: []}").withSteps(steps);
    }

    private static Scenario tasks(int count) {
        Random random = new Random(1);
        return Runs.scenario(IntStream.range(0, count)
                .mapToObj(task -> "  - {name: t%s, time: %sus, memory: 1M, after: [%s]}"
                        .formatted(task, 1 + random.nextInt(99), task < 8 ? "" : "t" + (task - 1 - random.nextInt(8))))
                .collect(Collectors.joining("\n", "tasks:\n", "")));
    }
}
