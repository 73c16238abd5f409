package org.splitswap.course.homework.generate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Sizes;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.homework.problem.Solver;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.pools.Allocators;
import org.splitswap.runtime.pipeline.Stage;

/**
 * Problems for a class: all of one kind are equally hard, and ask for the same answers by name.
 *
 * <p>A student's problem depends on nothing but the secret and their id, so nobody can be moved aside when two draw alike.
 * Each kind therefore has over ten million sets of answers, among which 500 students all differ 99 times in 100.
 *
 * <p>A sheet that has been handed out must stay what it is, so nothing here may ever change what given dice draw.
 */
final class Even {
    private static final int POOL_REQUESTS = 6;
    private static final int POOL_FREES = 3;
    /** Only the sum is fixed, or both answers could be copied from a neighbour. */
    private static final int POOL_SPLITS_AND_MERGES = 9;

    private static final int FIT_REQUESTS = 4;
    private static final int FIT_FAILURES = 2;

    private static final int TASKS = 7;
    private static final int TASK_EDGES = 5;
    private static final int TASK_CONTESTS = 3;

    private Even() {}

    static Scenario draw(ProblemKind kind, Random random, Solver solver) {
        return switch (kind) {
            case POOL -> first(() -> pool(random), Even::runsOutWithMemoryFree);
            case FITS -> fits(random, 5);
            case PIPELINE -> pipeline(random);
            case STREAMS -> streams(random);
            case TASKS ->
                Seeded.first(() -> tasks(random), scenario -> Effort.contests(solver.run(scenario)) == TASK_CONTESTS);
        };
    }

    private static <T> T first(Supplier<T> draw, Predicate<T> wanted) {
        return Stream.generate(draw).filter(wanted).findFirst().orElseThrow();
    }

    /** The steps are drawn against a live pool, so that requests fit but for one that is chosen to fail. */
    private static Scenario pool(Random random) {
        long size = Sizes.M << random.nextInt(3);
        long least = size / 32;
        PoolSpec spec = new PoolSpec(
                OptionalLong.of(size), OptionalLong.of(least), OptionalLong.empty(), OptionalDouble.empty());
        Allocator<?> pool = Allocators.create(spec.layout(), event -> {});
        List<Operation> steps = new ArrayList<>();
        int named = 0;
        boolean failed = false;
        // If too many requests have failed there may be nothing left to free. Such a draw is thrown away in any case.
        while (steps.size() < POOL_REQUESTS + POOL_FREES
                && (named < POOL_REQUESTS || pool.view().allocatedBytes() > 0)) {
            List<Block> live = pool.view().blocks();
            long largest = pool.view().largestFree();
            boolean mayFree = live.size() > 2 && steps.size() - named < POOL_FREES;
            if (named == POOL_REQUESTS || (mayFree && random.nextInt(5) < 3)) {
                Block freed = live.get(random.nextInt(live.size()));
                pool.free(freed.handle());
                steps.add(new Operation.Free(freed.name()));
                continue;
            }
            boolean fails = !failed && largest > 0 && 2 * largest <= pool.view().freeBytes();
            long block = fails ? 2 * largest : Math.min(Math.max(least, largest), least << random.nextInt(5));
            long bytes = block - Sizes.K * Dice.between(random, 1, (int) (block / Sizes.K / 2) - 1);
            String name = Seeded.letter(named++);
            failed |= pool.allocate(name, bytes) instanceof NoFit;
            steps.add(Operation.alloc(name, bytes));
        }
        return Scenario.ofPool(ProblemKind.POOL.title(), spec, steps);
    }

    /** One request fails although enough is free for its block, which is external fragmentation. */
    private static boolean runsOutWithMemoryFree(Scenario scenario) {
        List<PoolEvent> events = Effort.events(scenario);
        Map<Class<?>, Long> tally = Effort.tally(events.stream());
        long merges = tally.getOrDefault(BuddyEvent.Merge.class, 0L);
        return merges > 0
                && tally.getOrDefault(BuddyEvent.Split.class, 0L) + merges == POOL_SPLITS_AND_MERGES
                && tally.getOrDefault(PoolEvent.OutOfMemory.class, 0L) == 1
                && events.stream()
                        .anyMatch(event -> event instanceof PoolEvent.OutOfMemory failure
                                && failure.noFit().free() >= failure.noFit().blockSize());
    }

    /** No two fits choose alike, and two requests fail among the four of them. */
    static Scenario fits(Random random, int holeCount) {
        return first(() -> holes(random, holeCount), scenario -> {
            List<List<PoolEvent>> fits = Effort.eventsOfFits(scenario);
            return fits.stream()
                                    .flatMap(List::stream)
                                    .filter(PoolEvent.OutOfMemory.class::isInstance)
                                    .count()
                            == FIT_FAILURES
                    && fits.stream()
                                    .map(events -> events.stream()
                                            .filter(PoolEvent.Allocate.class::isInstance)
                                            .map(PoolEvent::place)
                                            .toList())
                                    .distinct()
                                    .count()
                            == fits.size();
        });
    }

    /** Holes are distinct multiples of 10K and no request is one, so none fills a hole as it first stands. */
    private static Scenario holes(Random random, int count) {
        List<Long> holes = LongStream.generate(() -> 10 * Sizes.K * Dice.between(random, 12, 70))
                .distinct()
                .limit(count)
                .boxed()
                .toList();
        List<Operation> steps = IntStream.range(0, FIT_REQUESTS)
                .mapToObj(index -> Operation.alloc(
                        Seeded.letter(index),
                        Sizes.K * (10 * Dice.between(random, 10, 44) + Dice.between(random, 1, 9))))
                .toList();
        PoolSpec pool = PoolSpec.DEFAULT.withAllocator(AllocatorKind.FIRST_FIT).withHoles(holes);
        return Scenario.ofPool(ProblemKind.FITS.title(), pool, steps);
    }

    /**
     * Two sets are too few for the longest stage to set the pace, and frame 1 waits for a lane. The sum is even, so that its
     * half needs no second decimal, and some time is not whole, which no plain seed and no practice problem has.
     */
    private static Scenario pipeline(Random random) {
        List<Integer> tenths = first(() -> distinct(random, 4, 12, 99), times -> {
            int sum = times.stream().mapToInt(Integer::intValue).sum();
            int longest = Collections.max(times);
            return sum % 2 == 0
                    && sum > 2 * longest
                    && times.get(0) < longest
                    && times.stream().anyMatch(time -> time % 10 != 0);
        });
        return pipeline(ProblemKind.PIPELINE, "sets: 2, frames: 24", tenths);
    }

    private static Scenario streams(Random random) {
        List<Integer> tenths = new ArrayList<>(distinct(random, 3, 10, 69));
        tenths.replaceAll(ofChunk -> 4 * ofChunk);
        tenths.add(Dice.between(random, 10, 99));
        return pipeline(
                ProblemKind.STREAMS, "program: stage-by-stage, chunks: 4, copy-engines: 1, sets: 1, frames: 1", tenths);
    }

    /** A pipeline whose stages take so many tenths of a millisecond. */
    static Scenario pipeline(ProblemKind kind, String keys, List<Integer> tenths) {
        return Seeded.parse("{title: %s, pipeline: {kernel: grid, points: 1000, %s, stage-times: {%s}}}"
                .formatted(
                        kind.title(),
                        keys,
                        Stream.of(Stage.values())
                                .map(stage -> stage.lane() + ": " + 100 * tenths.get(stage.ordinal()) + "us")
                                .collect(Collectors.joining(", "))));
    }

    private static String tasks(Random random) {
        // An edge is a number whose two digits, in base TASKS, are the task and an earlier one.
        List<Integer> edges = IntStream.generate(() -> random.nextInt(TASKS * TASKS))
                .filter(edge -> edge % TASKS < edge / TASKS)
                .distinct()
                .limit(TASK_EDGES)
                .sorted()
                .boxed()
                .toList();
        List<String> tasks = new ArrayList<>();
        for (int task = 0; task < TASKS; task++) {
            int later = task;
            List<Integer> times = distinct(random, 2, 2, 9);
            tasks.add("{name: %s, time: {cpu: %sms, gpu: %sms}, after: %s}"
                    .formatted(
                            Seeded.letter(task),
                            times.get(0),
                            times.get(1),
                            edges.stream()
                                    .filter(edge -> edge / TASKS == later)
                                    .map(edge -> Seeded.letter(edge % TASKS))
                                    .toList()));
        }
        return "{title: %s, scheduler: {policy: critical-path, streams: 1, workers: 1}, tasks: %s}"
                .formatted(ProblemKind.TASKS.title(), tasks);
    }

    static List<Integer> distinct(Random random, int count, int least, int most) {
        return IntStream.generate(() -> Dice.between(random, least, most))
                .distinct()
                .limit(count)
                .boxed()
                .toList();
    }
}
