package org.splitswap.run.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.Runs;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.Stretch;
import org.splitswap.runtime.memory.buddy.BuddyPool;
import org.splitswap.show.narrate.EventLabels;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.Summary;

class DemandTest {
    @Test
    void theSummaryLeadsWithTheRequestsThatFailed() {
        Run run = Runs.modelled(
                "{title: T, pool: {size: 2K}, steps: [alloc a 1100, alloc b 700, alloc c 300, free a, free b, free c]}");
        assertThat(Summary.lines(run))
                .startsWith(
                        "T",
                        "2 failed requests, of 3 (b 700 B, c 300 B). At its peak the demand was 2,100 bytes (2.05K), on a pool of 2K.")
                .contains("At the peak, 1,100 bytes (1.07K) were granted, and the blocks in use took 2,048 (2K).");
        assertThat(Summary.memory(run)).startsWith("2 failed requests");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
off | alloc a 600, alloc b 600, free b, alloc c 500 | 3 | 2 | 1200
off | alloc a 600, alloc b 600, alloc b 700 | 3 | 2 | 1300
off | alloc a 300, realloc a 900, alloc b 100 | 3 | 1 | 1000
off | alloc a 200, realloc a 400, realloc a 10 | 3 | 0 | 400
90% | alloc a 256, alloc b 256, alloc c 256, free b, alloc d 500 | 4 | 0 | 1012
""")
    void aFailedRequestCountsUntilItsNameIsFreedOrAsksAgain(
            String autoDefrag, String steps, int requests, int failed, long peak) {
        Demand demand = Runs.modelled("{pool: {size: 1K, auto-defrag: %s}, steps: [%s]}".formatted(autoDefrag, steps))
                .history()
                .demand();
        assertThat(demand).returns(requests, Demand::requests).returns(peak, Demand::peakBytes);
        assertThat(demand.failed()).hasSize(failed);
    }

    @Test
    void aTaskThatNeverGetsItsMemoryIsAFailedRequestAndNoDeadlock() {
        Run run = Runs.example("failures");
        assertThat(run.history().demand().failed()).containsExactly(new Demand.Request("greedy", 200 * Sizes.M));
        int event = Runs.first(run, EventType.DEADLOCK);
        Narrator narrator = new Narrator(run);
        assertThat(String.join(
                        " ",
                        run.scenario().title(),
                        narrator.sentenceAt(event),
                        narrator.stepSummary(run.trace().stepAt(event)),
                        EventLabels.of(run.trace().get(event).event())))
                .doesNotContainIgnoringCase("deadlock");
    }

    @Test
    void theBuffersOfAPipelineThatCannotStartAreNoLeaks() {
        String yaml = "{pool: {size: 256K}, steps: [%s], pipeline: {kernel: grid, points: 8000, sets: 4}}";
        assertThat(Summary.leaks(Runs.modelled(yaml.formatted("")))).startsWith("Nothing leaks");
        assertThat(Runs.modelled(yaml.formatted("alloc mine 4K")).leaks())
                .extracting(Block::name)
                .containsExactly("mine");
    }

    @Test
    void theLongestFreeStretchIsThatOfTheFreeBlocksSideBySide() {
        Random random = new Random(2);
        BuddyPool pool = new BuddyPool(new PoolLayout(1400, 8, 256), event -> {});
        List<Handle> live = new ArrayList<>();
        for (int step = 0; step < 2000; step++) {
            if (!live.isEmpty() && random.nextBoolean()) {
                pool.free(live.remove(random.nextInt(live.size())));
            } else if (pool.allocate("b", 8L << random.nextInt(5)) instanceof Handle handle) {
                live.add(handle);
            }
            Stretch longest = new Stretch(0, 0);
            Stretch current = longest;
            for (Extent free : pool.view().holes()) {
                current = current.end() == free.offset()
                        ? new Stretch(current.offset(), current.size() + free.size())
                        : new Stretch(free.offset(), free.size());
                longest = current.size() > longest.size() ? current : longest;
            }
            assertThat(pool.view().longestFreeStretch()).isEqualTo(longest);
        }
    }
}
