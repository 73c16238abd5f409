package org.splitswap.show.narrate.caching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.caching.RecordedRuns;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;

class CacheSentencesTest {
    private static Run run(String size, String steps) {
        return Runs.modelled("{pool: {allocator: pytorch, size: %s}, steps: [%s]}".formatted(size, steps));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            64M | alloc A 1000 | No free block in stream 0's small pool fits, so the cache reserves a new segment of 2M
            64M | alloc A 3M, alloc B 16M | unsplit, since a remainder of 1M could serve no large request
            64M | alloc A 3M, alloc B 3M, free A, free B | merges with both its free neighbours, into the 20M block at 0. Its segment is now wholly free
            64M | alloc A 3M, alloc B 3M, free A | cannot go back to the card while B is in it
            32M | alloc A 3M, free A, alloc B 3M on 1 | makes room by giving back one wholly free segment of 20M
            64M | alloc A 3M, alloc B 30M, free B, empty-cache | 17M stays reserved but unallocated
            64M | alloc A 3M on 2, realloc A 5M | in stream 2's large pool is 17M
            16M | alloc A 3M | tried to allocate 20M, the segment for its 3M, and the card's total capacity is only 16M
            20M | alloc A 3M, alloc B 1K | nothing is free; 3M is allocated, and 17M is reserved but unallocated: all kept for large requests
            30M | alloc A 3M, alloc B 3M on 1 | all kept for other streams
            """)
    void aStepSaysWhy(String size, String steps, String words) {
        Run run = run(size, steps);
        assertThat(new Narrator(run).stepSummary(run.steps())).contains(words);
    }

    @Test
    void theCuresThatAreNamedDoCure() {
        CachingState cache =
                (CachingState) run("30M", "alloc A 3M, alloc B 3M on 1").end().pool();
        assertThat(new CacheSentences(cache)
                        .cures(
                                "B",
                                new NoFit(
                                        NoFit.Reason.NO_SEGMENT,
                                        3 * Sizes.M,
                                        3 * Sizes.M,
                                        27 * Sizes.M,
                                        17 * Sizes.M,
                                        false)))
                .containsExactly(
                        "asking on stream 0, which has a free block that fits",
                        "first freeing A, whose 3M keeps 20M of the card");
        assertThat(List.of("alloc A 3M, alloc B 3M on 0", "alloc A 3M, free A, alloc B 3M on 1"))
                .allMatch(steps -> Runs.events(run("30M", steps), PoolEvent.OutOfMemory.class)
                        .isEmpty());
    }

    @Test
    void aRecordingsFailureNamesTheLines() {
        Run run = RecordedRuns.outOfMemory(40);
        Narrator narrator = new Narrator(run);
        assertThat(narrator.stepSummary(7))
                .contains(
                        "logits (train.py:88 in step) tried to allocate 30M",
                        "The card has 6M free",
                        "lines that hold the most: model.py:1",
                        "expandable_segments");
        assertThat(narrator.stepSummary(3)).contains("but the recording puts odd at 0x7f0201200000");
        assertThat(narrator.stepSummary(6)).contains("2 wholly free segments, 40M in all");
    }

    @Test
    void itWinsWhereSizesRepeat() {
        Run run = Runs.example("pytorch-wins");
        assertThat(run.history().demand().failed()).isEmpty();
        assertThat(run.trace().next(run.cursorAtStep(6), CachingEvent.Miss.class::isInstance))
                .isEmpty();
        assertThat(under("pytorch-wins", AllocatorKind.BUDDY).history().demand().failed())
                .isNotEmpty();
    }

    @Test
    void itLosesWhereSmallBlocksKeepLargeSegments() {
        assertThat(Runs.sentence(Runs.example("pytorch-loses"), EventType.OUT_OF_MEMORY))
                .contains("5M is allocated, and 47M is reserved but unallocated");
        assertThat(under("pytorch-loses", AllocatorKind.BEST_FIT)
                        .history()
                        .demand()
                        .failed())
                .isEmpty();
    }

    private static Run under(String example, AllocatorKind allocator) {
        return new Runner(Runs.NO_OPENCL)
                .run(Examples.load(example).withAllocator(allocator), DeviceChoice.MODEL, Progress.NONE);
    }
}
