package org.splitswap.show.narrate.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

class FitWordsTest {
    private static String caption(String pool, String steps) {
        Run run = Runs.modelled("{pool: {%s}, steps: [%s]}".formatted(pool, steps));
        return new Narrator(run).stepSummary(run.steps());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allocator: first-fit, holes: [10, 20, 50]          | alloc A 30             | passes over 2 holes that are too small (10 B and 20 B), and stops at the 50 B hole
            allocator: next-fit, holes: [30, 20, 50]           | alloc A 40, alloc B 25 | the place where it left off, passes over a hole that is too small (10 B), going round to the head
            allocator: best-fit, holes: [10, 50, 30, 30]       | alloc A 25             | Too small: 10 B. Of 50 B, 30 B and 30 B, the smallest is the 30 B hole at 80, the first of that size
            allocator: worst-fit, holes: [10, 50]              | alloc A 25             | Only the 50 B hole at 20 is large enough
            allocator: best-fit, size: 100, base: 1000, header: 4 | alloc A 3           | Its data starts at 1004
            allocator: first-fit, size: 40K, page: 4K          | alloc A 3 pages        | leaves 7 pages
            allocator: first-fit, size: 30                     | 3 x alloc p 10, free p1, free p3, free p2 | with the holes on both sides, into the 30 B hole at 0
            allocator: first-fit, size: 30, coalesce: false    | 3 x alloc p 10, 2 x free p | does not coalesce, so they stay apart
            allocator: first-fit, size: 30, coalesce: false    | 3 x alloc p 10, 2 x free p, alloc A 15 | 20 B is free and contiguous, from 0 to 20
            allocator: first-fit, size: 30                     | 2 x alloc p 10, free p1, defrag | slides 1 block down, copying 10 B, and the largest hole grows from 10 B to 20 B
            allocator: arena, size: 100                        | alloc A 10, alloc B 80, free B, alloc C 20 | cannot reuse that while A is in use
            allocator: arena, size: 100                        | alloc A 10, free A     | the pointer goes back from 10 to 0
            """)
    void aStepSaysWhy(String pool, String steps, String words) {
        assertThat(caption(pool, steps)).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            five-holes      | BEST_FIT  | FIRST_FIT NEXT_FIT WORST_FIT
            first-fit-wins  | FIRST_FIT | NEXT_FIT BEST_FIT WORST_FIT
            first-fit-loses | BEST_FIT  | FIRST_FIT
            next-fit-loses  | FIRST_FIT | NEXT_FIT
            best-fit-wins   | BEST_FIT  | FIRST_FIT NEXT_FIT WORST_FIT
            best-fit-loses  | FIRST_FIT | BEST_FIT
            worst-fit-wins  | WORST_FIT | FIRST_FIT NEXT_FIT BEST_FIT
            worst-fit-loses | BEST_FIT  | WORST_FIT
            arena-wins      | ARENA     | BUDDY
            arena-loses     | FIRST_FIT | ARENA
            """)
    void theExamplesWinAndLoseAsTheySay(String example, AllocatorKind winner, String losers) {
        assertThat(Runs.events(under(example, winner), PoolEvent.OutOfMemory.class))
                .isEmpty();
        for (String loser : List.of(losers.split(" "))) {
            assertThat(Runs.events(under(example, AllocatorKind.valueOf(loser)), PoolEvent.OutOfMemory.class))
                    .as(loser)
                    .isNotEmpty();
        }
    }

    @Test
    void nextFitWinsBySearchingLess() {
        assertThat(Runs.events(Runs.example("next-fit-wins"), PoolEvent.Allocate.class))
                .extracting(PoolEvent.Allocate::searched)
                .containsExactly(5, 1, 1, 1, 1);
        assertThat(Runs.events(under("next-fit-wins", AllocatorKind.FIRST_FIT), PoolEvent.Allocate.class))
                .extracting(PoolEvent.Allocate::searched)
                .containsOnly(5);
    }

    private static Run under(String example, AllocatorKind allocator) {
        return new Runner(Runs.NO_OPENCL)
                .run(Examples.load(example).withAllocator(allocator), DeviceChoice.MODEL, Progress.NONE);
    }

    @Test
    void aFailureCountsTheGivenHolesAndNotTheMemoryBetweenThem() {
        assertThat(Summary.lines(Runs.example("five-holes")))
                .anySatisfy(line -> assertThat(line).endsWith("on holes of 1,700K in all."));
    }
}
