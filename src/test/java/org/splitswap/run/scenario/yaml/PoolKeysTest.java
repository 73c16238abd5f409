package org.splitswap.run.scenario.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.StepParser;
import org.splitswap.run.store.RunFiles;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.narrate.Narrator;
import org.splitswap.show.narrate.pool.Notation;

class PoolKeysTest {
    private static final String EXAM =
            "{pool: {%s holes: [100K, 500K, 200K, 300K, 600K]}, steps: [request A 212K, request B 417K, request C 112K, request D 426K]}";
    private static final String RETRY =
            "{pool: {size: 1M}, steps: [alloc A 600K, alloc B 300K, free A, alloc B 300K, free B]}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "size: 1M, header: 8, align: 4, base: 1000, free-list: lifo, keep: upper",
                "allocator: Best Fit, holes: [100, 2 pages], page: 4K, coalesce: no, free-list: largest-first",
                "allocator: slab, size: order 6, page: 1K, base: 0x7fff00000000",
                "allocator: pytorch, size: 2^30"
            })
    void aPoolIsWrittenAsItIsRead(String keys) {
        Scenario read = Runs.scenario("{pool: {%s}, steps: [alloc A 8K on 2, empty-cache]}".formatted(keys));

        assertThat(Runs.scenario(ScenarioWriter.write(read))).isEqualTo(read);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            request A 90 kilobytes | alloc A 90K
            MALLOC A 2^20 | alloc A 1M
            alloc A 0x400 | alloc A 1K
            alloc A 0x1b | alloc A 27
            alloc A 3 pages | alloc A 12K
            alloc A order 2 on 1 | alloc A 16K on 1
            release P | free P
            free P, Q and R | free P; free Q; free R
            free x,y | free x,y
            2 x free p, q | free p1; free q1; free p2; free q2
            empty-cache | empty-cache
            """)
    void stepsTakeATextbooksSpellings(String typed, String meant) {
        List<Operation> steps = new StepParser(OptionalLong.of(4096), "x,y"::equals, note -> {}).parse(typed, 10);

        assertThat(steps.stream().map(Operation::text).collect(Collectors.joining("; ")))
                .isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            holes: [100] | alloc A 1 | 'holes' does not apply to the allocator buddy; it is for first-fit, next-fit
            allocator: arena, size: 1K, keep: lower | alloc A 1 | 'keep' does not apply
            size: 1K, free-list: smallest-first | alloc A 1 | use address, lifo or fifo
            allocator: bestfit, size: 1K | alloc A 1 | did you mean 'best-fit'?
            allocator: best-fit, holes: '100,500' | alloc A 1 | could be one hole or several
            allocator: best-fit, holes: [100, 500], size: 550 | alloc A 1 | too small for its holes
            size: 1M, page: 3000 | alloc A 1 | page must be a power of two
            size: 1M | alloc A 3 pages | needs the size of a page
            size: 1M | alloc A 2^99 | past the limit
            size: 1M | alloc A 1K on gpu | 'gpu' is not a stream
            size: 1M | alloc A 1K, alloc A 1K | A is already allocated
            """)
    void aMistakeIsNamed(String keys, String steps, String message) {
        assertThatThrownBy(() -> Runs.scenario("{pool: {%s}, steps: [%s]}".formatted(keys, steps)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anotherAllocatorLeavesKeysAsideWithANote() {
        Scenario exam = Runs.scenario(EXAM.formatted("allocator: first-fit, coalesce: false,"));

        assertThat(exam.withAllocator(AllocatorKind.BEST_FIT).notes()).isEmpty();
        assertThat(exam.withAllocator(AllocatorKind.BUDDY).notes())
                .singleElement()
                .asString()
                .startsWith("'coalesce', 'holes' do not apply to buddy");
        assertThat(exam.withAllocator(AllocatorKind.BUDDY).pool().layout().size())
                .isEqualTo(1700 * Sizes.K);
    }

    @Test
    void aFileMayHaveTheKeysOfTheAllocatorThatItIsRunUnder() throws IOException {
        Path file = Files.writeString(folder.resolve("exam.yaml"), EXAM.formatted(""));

        Run run = run(ScenarioReader.readFor(file, AllocatorKind.BEST_FIT).withAllocator(AllocatorKind.BEST_FIT));

        assertThat(Runs.events(run, PoolEvent.Allocate.class))
                .extracting(taken -> taken.hole() / Sizes.K)
                .containsExactly(300L, 500L, 200L, 600L);
    }

    @Test
    void aSecondTryDoesNothingWhereTheFirstSucceedsAndSuchARunReopens() {
        Scenario written = Runs.scenario(RETRY);
        Path file = folder.resolve("retry.splitswap");
        for (Scenario changed : List.of(
                written.withAllocator(AllocatorKind.FIRST_FIT),
                written.withPool(written.pool().withSize(OptionalLong.of(2 * Sizes.M))))) {
            Run run = run(changed);
            RunFiles.write(SavedRun.fresh(run), file);

            assertThat(new Narrator(run).stepSummary(4)).contains("B got its block the first time");
            assertThat(run.leaks()).isEmpty();
            assertThat(RunFiles.holds(file, run, Progress.NONE)).isTrue();
        }
    }

    @Test
    void addressesAreShownFromTheBaseAndSizesInPages() {
        Notation notation =
                Notation.of(Runs.scenario("{pool: {allocator: first-fit, size: 1M, base: 1000, page: 4K}, steps: []}")
                        .pool()
                        .layout());

        assertThat(notation.the(new Extent(24, 12 * Sizes.K))).isEqualTo("the 3-page block at 1024");
        assertThat(notation.aBlock(44 * Sizes.K)).isEqualTo("an 11-page block");
        assertThat(notation.size(1700)).isEqualTo("1,700 B");
    }

    private static Run run(Scenario scenario) {
        return new Runner(Runs.NO_OPENCL).run(scenario, DeviceChoice.MODEL, Progress.NONE);
    }
}
