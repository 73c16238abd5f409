package org.splitswap.course.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.CachingEvent;

/** Steps as an answer under each allocator, and the facts that a goal can bound there. */
class PoolExercisesTest {
    private static Verdict check(String pool, String steps, String... goals) {
        return Answers.check(
                ExerciseReader.parse(
                        "# A pool\n\nFill it.\n\n## Starter\n```\n```\n## Solution\n```\n```\n## Case\n```yaml\npool: {"
                                + pool + "}\nsteps: []\n```\n- " + String.join("\n- ", goals),
                        Path.of("own.md")),
                steps.replace("; ", "\n"));
    }

    private static void assertMet(String pool, String steps, String... goals) {
        Verdict verdict = check(pool, steps, goals);
        assertThat(verdict.passed())
                .as(String.join("\n", VerdictReport.lines(verdict)))
                .isTrue();
    }

    @ParameterizedTest
    @EnumSource(AllocatorKind.class)
    void everyAllocatorTakesStepsAndShowsItsRefusal(AllocatorKind allocator) {
        String pool = "size: 64M, allocator: " + allocator.word();
        String steps = "alloc A 4M; alloc B 128M; free B; alloc C 8M";
        assertMet(
                pool,
                steps,
                "failures is 1",
                "blocks is 2",
                "peak-asked is 12M",
                "steps is 4",
                "requested at out-of-memory is 128M");
        assertThat(Answers.eventOf(
                        check(pool, steps, "failures at most 0").failures().get(0)))
                .isInstanceOf(PoolEvent.OutOfMemory.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        block at allocate of X is 8K | Seen: X gets no block. Wanted: it gets one, and then the block is exactly 8K.
        free at last out-of-memory at least 1K, hidden "So" | Seen: no request is refused. Wanted: one is.
        requested at out-of-memory of A is 4K, hidden "So" | Seen: A is not refused. Wanted: it is.
        free at first merge is 1M, hidden "So" | Seen: no 'first merge' in the run. Wanted: there is one.
        """)
    void aGoalAtAnEventThatNeverComesSaysWhatDidNotHappen(String goal, String words) {
        assertThat(check("size: 1M", "alloc A 4K", goal)
                        .failures()
                        .get(0)
                        .shortfall()
                        .words())
                .isEqualTo(words);
    }

    @Test
    void theFitsTellWhereAndHowFarTheyLooked() {
        String steps = "alloc A 100; alloc B 100; alloc C 50; alloc D 100; free A; free C; alloc X 40";
        assertMet(
                "size: 1000, base: 1000, allocator: first-fit",
                steps,
                "offset at allocate of X is 1000",
                "hole at allocate of X is 100",
                "holes is 3",
                "most-searched is 1",
                "total-searched is 5");
        assertMet(
                "size: 1000, allocator: best-fit",
                steps,
                "offset at allocate of X is 200",
                "most-searched is 3",
                "total-searched is 7",
                "largest-free is 650");
    }

    @Test
    void slabCountsItsSlabsAndTheirPages() {
        assertMet(
                "size: 64K, allocator: slab",
                "alloc a 48; alloc b 200; free b",
                "slabs is 2",
                "slab-pages is 8K",
                "waste is 25%",
                "peak-rounding is 72");
    }

    @Test
    void aBlockTellsOfItsSizeClass() {
        assertMet("size: 64K, allocator: slab", "alloc a 90", "slab-objects is 42");
        assertMet(
                "size: 4K, allocator: tlsf",
                "alloc a 992; alloc b 1000",
                "class-start is 992",
                "class-width is 16",
                "search-start is 1008",
                "search-start at allocate of a is 992");
    }

    @Test
    void pytorchKeepsWhatItReserved() {
        String steps = "alloc A 30M; free A; alloc B 40M";
        assertMet(
                "size: 128M, allocator: pytorch",
                steps,
                "segments is 2",
                "reserved is 70M",
                "cached is 30M",
                "peak-reserved is 70M",
                "count new-segment is 2");
        assertThat(Answers.eventOf(check("size: 128M, allocator: pytorch", steps, "peak-reserved at most 40M")
                        .failures()
                        .get(0)))
                .isInstanceOf(CachingEvent.NewSegment.class);
    }

    @Test
    void stepsMayCountInPages() {
        assertMet("size: 64K, page: 4K", "alloc A 3 pages", "allocated is 16K");
    }
}
