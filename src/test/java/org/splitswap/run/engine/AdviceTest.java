package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.PoolHistory;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

class AdviceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size: 4K | alloc A 1K, alloc B 1K, alloc C 1K, alloc D 1K, free B, free C, alloc E 2K | defragmenting, or a pool of 5K (the smallest that does).
            size: 1M | alloc A 100K, alloc B 240K, alloc C 64K, alloc D 256K, alloc E 300K | a pool of 1216K (the smallest that does).
            size: 4G, max-block: 1G | alloc A 1.5G | a max-block of 2G.
            size: 1M, max-block: 1M | alloc A 3M | a pool of 4M with a max-block of 4M (the smallest that does).
            size: 128K, min-block: 64K | alloc A 1K, alloc B 1K, alloc C 1K | a pool of 192K (the smallest that does), or a min-block of 32K.
            """)
    void outOfMemorySaysWhatWouldHaveHelped(String pool, String steps, String cures) {
        Run run = Runs.modelled("{pool: {%s}, steps: [%s]}".formatted(pool, steps));
        assertThat(new Narrator(run).sentenceAt(run.trace().last())).contains("What would help: " + cures);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allocator: first-fit, holes: [100, 500, 200, 300, 600] | alloc A 212, alloc B 417, alloc C 112, alloc D 426 | Best fit would have served it.
            allocator: first-fit, size: 100, coalesce: false | alloc A 50, alloc B 50, free A, free B, alloc C 80 | merging (coalescing) free neighbours, or a pool of 180 bytes (the smallest that does).
            allocator: arena, size: 100 | alloc A 50, alloc B 40, free A, alloc C 30 | a pool of 120 bytes (the smallest that does). First fit, next fit and
            allocator: first-fit, size: 1M, max-block: 256K | alloc A 300K | What would help: a max-block of 512K.
            allocator: pytorch, size: 16M | alloc A 3M | a card of 20M (the smallest that does). The buddy allocator, first fit and
            """)
    void everyAllocatorGetsAdviceAndMayBeToldOfAnother(String pool, String steps, String advice) {
        Run run = Runs.modelled("{pool: {%s}, steps: [%s]}".formatted(pool, steps));

        assertThat(new Narrator(run).sentenceAt(run.trace().last())).contains(advice);
    }

    @Test
    void aPoolFarBeyondTheFirstGuessIsStillCloseToWhatIsNeeded() {
        Run run = Runs.modelled(
                "{pool: {allocator: arena, size: 1M}, steps: [alloc A 700K, alloc B 1, free A, alloc C 600K]}");

        assertThat(run.advice().get(4).poolSize().orElseThrow()).isBetween(1300 * Sizes.K + 1, 1320 * Sizes.K);
    }

    @Test
    void anAllocatorThatMakesRoomByRefusingAnEarlierRequestIsNoCure() {
        Run run = Runs.modelled("{pool: {allocator: first-fit, size: 1000}, steps: [alloc A 600, alloc B 500]}");

        assertThat(run.advice().get(2).allocators()).isEmpty();
    }

    @Property(seed = "7", tries = 40)
    void theSmallestPoolDoesAndOneBlockLessDoesNot(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> steps = new ArrayList<>();
        for (int i = 0; fitsIn(32, steps); i++) {
            if (i % 3 == 2) {
                steps.add("free b" + (i - 1 - random.nextInt(2)));
            }
            steps.add("alloc b" + i + " " + (1 + random.nextInt(9)));
        }
        Run run = run(32, steps);
        long advised = run.advice().get(run.steps()).poolSize().orElseThrow();

        assertThat(LongStream.rangeClosed(33, advised).filter(size -> fitsIn(size, steps)))
                .containsExactly(advised);
    }

    @Test
    void defragmentingIsOneStepWhoseCopiesTakeTimeAndTheLeaksAreReported() {
        Run run = Runs.example("defragment");

        assertThat(run.steps()).isEqualTo(run.scenario().steps().size());
        assertThat(run.timeline().endNanos()).isEqualTo(2 * CostTable.COPIED_BYTE.nanosFor(64 * Sizes.M));
        assertThat(Summary.leaks(run))
                .isEqualTo("Never freed: 512M in 5 blocks (A 64M, G 64M, C 64M, E 64M, Big 256M).");
        assertThat(run.history().samples())
                .extracting(PoolHistory.Sample::fragmentation)
                .endsWith(0.5, 0.5, 0.75, 0.0, 0.0);
    }

    private static Run run(long size, List<String> steps) {
        return Runs.modelled("{pool: {size: %d}, steps: %s}".formatted(size, steps));
    }

    private static boolean fitsIn(long size, List<String> steps) {
        Run run = run(size, steps);
        return steps.isEmpty() || !(run.trace().get(run.trace().last()).event() instanceof PoolEvent.OutOfMemory);
    }
}
