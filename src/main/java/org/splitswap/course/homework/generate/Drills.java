package org.splitswap.course.homework.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.course.homework.problem.IssueOrder;
import org.splitswap.course.homework.problem.ProblemKind;
import org.splitswap.course.homework.problem.Solver;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.memory.AllocatorKind;

/**
 * Scenarios for practice. Each kind differs in some plain way from all that a seed or a student can get, so no homework is
 * ever solved in Practise.
 */
public final class Drills {
    private Drills() {}

    public static Run draw(ProblemKind kind, long number, Solver solver) {
        Random random = Dice.forWords("practice", Long.toString(number));
        Scenario scenario =
                switch (kind) {
                    // Homework has pools of 512K and more.
                    case POOL ->
                        Seeded.first(
                                () -> Seeded.pool(random, random.nextBoolean() ? 256 : 128),
                                Seeded::mergesAndRefusesTo);
                    // Homework has no stage of 10 ms or more.
                    case PIPELINE ->
                        Seeded.first(
                                () -> Seeded.pipeline(random, 10), drawn -> Seeded.takesWholeTurns(solver.run(drawn)));
                    // Homework has six or seven tasks.
                    case TASKS ->
                        Seeded.first(() -> Seeded.tasks(random, 5), drawn -> Effort.contests(solver.run(drawn)) > 0);
                    // Homework has five holes.
                    case FITS ->
                        Even.fits(random, 4)
                                .withAllocator(Stream.of(AllocatorKind.values())
                                        .filter(AllocatorKind::isFit)
                                        .toList()
                                        .get(random.nextInt(4)));
                    case STREAMS -> streams(random);
                };
        // No question is about a budget, so no frame is to be marked as late.
        return solver.run(
                scenario.ring().isPresent() ? scenario.withRing(ring -> ring.budgetNanos = Times.SECOND) : scenario);
    }

    /** Homework has four chunks. There are frames enough to see that they repeat. */
    private static Scenario streams(Random random) {
        int chunks = Dice.between(random, 2, 3);
        List<Integer> tenths = new ArrayList<>(Even.distinct(random, 3, 1, 5));
        tenths.replaceAll(millis -> 10 * chunks * millis);
        tenths.add(10 * Dice.between(random, 1, 4));
        return Even.pipeline(
                ProblemKind.STREAMS,
                "program: %s, chunks: %s, copy-engines: %s, sets: 1, frames: 6"
                        .formatted(
                                Keywords.of(IssueOrder.values()[random.nextInt(2)]),
                                chunks,
                                Dice.between(random, 1, 2)),
                tenths);
    }
}
