package org.splitswap.course.homework.generate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.homework.problem.Solver;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.sched.Policy;
import org.splitswap.show.narrate.EventType;

/**
 * The problems of plain seeds. Lecturers keep a seed in place of a sheet, so nothing here may ever change what one gives. It
 * gives the same on every machine, because {@link Random}'s algorithm is specified.
 */
final class Seeded {
    /** Enough that the pace has settled in the second half. */
    private static final int FRAMES = 24;

    private Seeded() {}

    static Scenario draw(ProblemKind kind, long seed, Solver solver) {
        Random random = Dice.forSeed(kind, seed);
        return switch (kind) {
            case POOL -> first(() -> pool(random, 512 << random.nextInt(3)), Seeded::mergesAndRefusesTo);
            case PIPELINE -> first(() -> pipeline(random, 1), scenario -> takesWholeTurns(solver.run(scenario)));
            case TASKS -> first(() -> tasks(random, 6), scenario -> Effort.contests(solver.run(scenario)) > 0);
            case FITS, STREAMS -> Even.draw(kind, random, solver);
        };
    }

    /** Draws until a scenario is worth setting. */
    static Scenario first(Supplier<String> text, Predicate<Scenario> wanted) {
        return Stream.generate(text)
                .map(Seeded::parse)
                .filter(wanted)
                .findFirst()
                .orElseThrow();
    }

    static Scenario parse(String text) {
        return ScenarioReader.parse(text, Path.of("problem"));
    }

    static boolean mergesAndRefusesTo(Scenario scenario) {
        List<PoolEvent> events = Effort.events(scenario);
        return events.stream().anyMatch(EventType.SPLIT::matches)
                && events.stream().anyMatch(EventType.MERGE::matches)
                && events.stream().noneMatch(EventType.OUT_OF_MEMORY::matches)
                && events.stream()
                        .anyMatch(event -> event instanceof BuddyEvent.BuddyTest test
                                && (test.verdict() == BuddyEvent.Verdict.IN_USE
                                        || test.verdict() == BuddyEvent.Verdict.SPLIT));
    }

    /** Whether each frame holds its set for a whole turn of the ring. */
    static boolean takesWholeTurns(Run run) {
        FrameStats frames = run.timeline().stats().orElseThrow();
        int sets = run.ring().orElseThrow().sets();
        long turn = Math.max(
                sets * frames.stages().nanos(frames.stages().longest()),
                frames.stages().sum());
        return sets * frames.periodNanos() == turn && frames.latencyNanos() == turn;
    }

    static String pool(Random random, int kilobytes) {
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

    /** Each stage takes one to five times so many milliseconds. */
    static String pipeline(Random random, int millis) {
        return "{title: A frame pipeline, pipeline: {kernel: grid, points: 1000, frames: %s, sets: %s, stage-times: {%s}}}"
                .formatted(
                        FRAMES,
                        2 + random.nextInt(5) / 3,
                        Stream.of(Stage.values())
                                .map(stage -> stage.lane() + ": " + millis * (1 + random.nextInt(5)) + "ms")
                                .collect(Collectors.joining(", ")));
    }

    static String tasks(Random random, int count) {
        List<String> tasks = new ArrayList<>();
        for (int task = 0; task < count; task++) {
            List<String> after = IntStream.range(0, task)
                    .filter(earlier -> random.nextInt(4) == 0)
                    .mapToObj(Seeded::letter)
                    .toList();
            tasks.add("{name: %s, time: {cpu: %sms, gpu: %sms}, after: %s}"
                    .formatted(letter(task), 2 + random.nextInt(5), 1 + random.nextInt(4), after));
        }
        Policy policy = List.of(Policy.LEAST_LOADED, Policy.GPU_FIRST, Policy.SHORTEST_FIRST, Policy.CRITICAL_PATH)
                .get(random.nextInt(4));
        return "{title: A task graph, scheduler: {policy: %s, streams: 1, workers: 1}, tasks: %s}"
                .formatted(Keywords.of(policy), tasks);
    }

    static String letter(int number) {
        return Character.toString('A' + number);
    }
}
