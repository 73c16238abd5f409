package org.splitswap.show.narrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.store.RunFiles;

class StepSummaryTest {
    private static final Map<String, Run> RUNS = new HashMap<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
stallings | 1 | A asks for 100K, rounded up to 128K. No free block is that size, so the 1M block at 0 splits 3 times, and A takes the 128K block at 0.
stallings | 2 | B asks for 240K, rounded up to 256K. A block of just that size is free, so B takes the one at 256K and nothing splits.
stallings | 5 | B frees the 256K block at 256K. It cannot merge, because its buddy at 0 is split and partly in use.
stallings | 8 | C frees the 64K block at 128K, which merges once, into the 128K block at 128K. Merging stops there, because E is using its buddy at 0.
stallings | 9 | E frees the 128K block at 0, which merges twice, into the 512K block at 0. Merging stops there, because its buddy at 512K is split and partly in use.
stallings | 10 | D frees the 256K block at 512K, which merges twice, into the 1M block at 0. That is the whole pool.
four-roots | 8 | Texture frees the 128M block at 512M, which merges 3 times, into the 1G block at 0. Merging stops there, because a root has no buddy.
auto-defrag | 7 | D frees the 32M block at 96M. The share recoverable by compaction is then 50%, past the threshold, so defragmenting copies 30M in 1 move, and the largest free block grows from 32M to 64M.
defragment | 14 | Defragmenting copies 128M in 2 moves, and the largest free block grows from 64M to 256M.
reserved | 5 | A now asks for 50M, rounded up to 64M, and is copied to the 64M block at 192M. That frees the 32M block at 64M.
two-sets | 8 | The host queues frames 0 and 1, so frame 0 starts to upload into set A.
two-sets | 11 | Frame 0's compute ends after 5 ms, so frame 0 starts its readback and frame 1 starts its kernel.
two-sets | 12 | Frame 0's readback ends after 2 ms, so set A swaps to the front to draw frame 0. The readback lane now stands idle, because frame 1, its next, has yet to finish its compute.
two-sets | 22 | Frame 2 has been drawn and set A is free, so frame 4 starts to upload into set A. Frame 2 is late: it comes 9 ms after the last, over the 8 ms budget.
failures | 2 | The work begins: load is ready. Then load gets worker 0.
failures | 3 | load ends after 2 ms, so flaky, broken and greedy are ready. Then flaky gets stream 0 and broken gets worker 1; greedy waits for memory.
failures | 4 | flaky fails after 2 ms, and is ready for another try. Then flaky gets stream 1; stream 0 stands idle, because no ready task that could run there has its memory.
failures | 5 | broken fails after 3 ms, with no retry left, so upload and notify are blocked. Then worker 1 stands idle, because every ready task needs a stream.
""")
    void aCaptionSumsUpItsStep(String example, int step, String caption) {
        Run run = RUNS.computeIfAbsent(example, Runs::example);
        assertThat(new Narrator(run).stepSummary(step)).isEqualTo(caption);
    }

    @Test
    void onlyARunThatTakesTimeHasABadge() {
        assertThat(Runs.example("stallings").badge()).isEmpty();
        assertThat(Runs.example("defragment").badge()).contains("modelled");
    }

    /** In this run of {@code no-backpressure} on a GPU, a render happens to start within the step of a tick. */
    @Test
    void onADeviceOnlyAnUploadWaitsForATickAndOnlyAnEffectFollowsSo() {
        Run run = RunFiles.read(Path.of("src/test/resources/tick-during-a-start.splitswap"), Progress.NONE)
                .run();
        Narrator narrator = new Narrator(run);
        assertThat(IntStream.rangeClosed(1, run.steps()).mapToObj(narrator::stepSummary))
                .anyMatch(caption -> caption.contains("; meanwhile "))
                .filteredOn(caption -> caption.matches("The clock asks for frame \\d+, so .*"))
                .isNotEmpty()
                .allMatch(caption -> caption.matches("[^;]*, so frame \\d+ starts to upload.*"));
        assertThat(IntStream.range(0, run.trace().size()).mapToObj(narrator::sentenceAt))
                .filteredOn(sentence -> sentence.contains("later tick") || sentence.contains("clock has asked"))
                .isNotEmpty()
                .allMatch(sentence -> sentence.contains("upload"));
    }
}
