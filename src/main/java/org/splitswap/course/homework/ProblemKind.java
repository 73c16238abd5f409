package org.splitswap.course.homework;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.show.narrate.EventType;

/** The kinds of problem. A seed gives the same one on every machine, because {@link Random}'s algorithm is specified. */
public enum ProblemKind {
    POOL,
    PIPELINE,
    TASKS;

    /** Enough that the pace has settled in the second half. */
    private static final int FRAMES = 24;

    /** Draws problems until one is worth setting. */
    public Run problem(long seed, Runner runner) {
        // Neighbouring seeds would start alike.
        Random random = new Random((seed + ordinal() * 1_000_003L) * 0x9e3779b97f4a7c15L);
        return Stream.generate(() -> switch (this) {
                    case POOL -> pool(random);
                    case PIPELINE -> pipeline(random);
                    case TASKS -> tasks(random);
                })
                .map(text ->
                        runner.run(ScenarioReader.parse(text, Path.of("problem")), DeviceChoice.MODEL, Progress.NONE))
                .filter(this::isWorthSetting)
                .findFirst()
                .orElseThrow();
    }

    public static ProblemKind of(Scenario scenario) {
        return scenario.pipeline().isPresent() ? PIPELINE : scenario.tasks().isPresent() ? TASKS : POOL;
    }

    private boolean isWorthSetting(Run run) {
        Predicate<Predicate<Event>> has =
                wanted -> run.trace().next(Trace.START, wanted).isPresent();
        return switch (this) {
            case POOL ->
                has.test(EventType.SPLIT::matches)
                        && has.test(EventType.MERGE::matches)
                        && !has.test(EventType.OUT_OF_MEMORY::matches)
                        && has.test(event -> event instanceof BuddyEvent.BuddyTest test
                                && (test.verdict() == BuddyEvent.Verdict.IN_USE
                                        || test.verdict() == BuddyEvent.Verdict.SPLIT));
            case PIPELINE -> {
                FrameStats frames = run.timeline().stats().orElseThrow();
                int sets = run.ring().orElseThrow().sets();
                long turn = Math.max(
                        sets * frames.stages().nanos(frames.stages().longest()),
                        frames.stages().sum());
                yield sets * frames.periodNanos() == turn && frames.latencyNanos() == turn;
            }
            case TASKS ->
                has.test(event -> event instanceof GraphEvent.Place place
                        && place.runnerUp().isPresent());
        };
    }

    private static String pool(Random random) {
        int kilobytes = 512 << random.nextInt(3);
        int least = kilobytes / 16;
        List<String> steps = new ArrayList<>();
        List<String> live = new ArrayList<>();
        int named = 0;
        for (int step = 0; step < 8; step++) {
            if (live.size() > 2 && (named == 6 || random.nextInt(5) < 3)) {
                steps.add("free " + live.remove(random.nextInt(live.size())));
            } else {
                int block = least << random.nextInt(3);
                live.add(letter(named++));
                steps.add("alloc %s %sK".formatted(live.get(live.size() - 1), block - random.nextInt(block / 2)));
            }
        }
        return "{title: A buddy pool, pool: {size: %sK, min-block: %sK}, steps: %s}".formatted(kilobytes, least, steps);
    }

    private static String pipeline(Random random) {
        return "{title: A frame pipeline, pipeline: {kernel: grid, points: 1000, frames: %s, sets: %s, stage-times: {%s}}}"
                .formatted(
                        FRAMES,
                        2 + random.nextInt(5) / 3,
                        Stream.of(Stage.values())
                                .map(stage -> stage.lane() + ": " + (1 + random.nextInt(5)) + "ms")
                                .collect(Collectors.joining(", ")));
    }

    private static String tasks(Random random) {
        List<String> tasks = new ArrayList<>();
        for (int task = 0; task < 6; task++) {
            List<String> after = IntStream.range(0, task)
                    .filter(earlier -> random.nextInt(4) == 0)
                    .mapToObj(ProblemKind::letter)
                    .toList();
            tasks.add("{name: %s, time: {cpu: %sms, gpu: %sms}, after: %s}"
                    .formatted(letter(task), 2 + random.nextInt(5), 1 + random.nextInt(4), after));
        }
        Policy policy = List.of(Policy.LEAST_LOADED, Policy.GPU_FIRST, Policy.SHORTEST_FIRST, Policy.CRITICAL_PATH)
                .get(random.nextInt(4));
        return "{title: A task graph, scheduler: {policy: %s, streams: 1, workers: 1}, tasks: %s}"
                .formatted(Keywords.of(policy), tasks);
    }

    private static String letter(int number) {
        return Character.toString('A' + number);
    }
}
