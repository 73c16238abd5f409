package org.splitswap.show.figure.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.engine.SameRequests;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;

class PoolComparisonTest {
    private static final String STEPS = "steps: [alloc A 212, alloc B 417, alloc C 112, alloc D 426]";

    @Test
    void theFitsGiveTheTextbooksAnswers() {
        PoolComparison fits = compare(
                Runs.modelled("{pool: {allocator: first-fit, holes: [100, 500, 200, 300, 600]}, " + STEPS + "}"),
                AllocatorKind.FIRST_FIT,
                AllocatorKind.BEST_FIT,
                AllocatorKind.WORST_FIT);

        assertThat(fits.contenders())
                .extracting(one -> one.tally().after(4).failures())
                .containsExactly(1, 0, 1);
        assertThat(fits.contenders())
                .extracting(one -> one.tally().after(3).holesSearched())
                .containsExactly(9L, 15L, 15L);
        assertThat(fits.contenders().get(0).tally().after(4).holesSearched())
                .as("a failed search looks at every hole")
                .isEqualTo(14);
        assertThat(fits.contenders().get(0).outcome(4)).isEqualTo("no room for D");
        assertThat(fits.heading(4)).isEqualTo("Operation 4 of 4: alloc D 426");
    }

    @Test
    void aRequestThatFitsAfterDefragmentingIsNoFailure() {
        PoolComparison both = compare(
                Runs.modelled(
                        "{pool: {size: 4K, auto-defrag: 99%}, steps: [alloc A 1K, alloc B 1K, alloc C 1K, free B, alloc D 2K]}"),
                AllocatorKind.FIRST_FIT,
                AllocatorKind.TLSF,
                AllocatorKind.ARENA);

        assertThat(both.contenders())
                .extracting(one -> one.tally().after(5).failures())
                .containsExactly(0, 1, 1);
        assertThat(both.contenders().get(0).outcome(5)).isEqualTo("D gets 2K at 2K, 1 move");
        assertThat(both.notes()).containsExactly("'auto-defrag' does not apply to tlsf and arena, and is left aside.");
    }

    @Test
    void buddyWastesTwoFifthsOfThePipelinesBuffers() {
        PoolComparison all = compare(Runs.example("pipeline-buffers"), AllocatorKind.values());
        List<Double> waste = all.contenders().stream()
                .map(one -> one.tally().after(all.telling()).pool())
                .map(pool -> (double) pool.roundingBytes() / pool.allocatedBytes())
                .toList();

        assertThat(waste.get(AllocatorKind.BUDDY.ordinal())).isBetween(0.39, 0.41);
        assertThat(waste.get(AllocatorKind.BEST_FIT.ordinal())).isZero();
        assertThat(all.contenders())
                .allMatch(one -> one.tally().after(all.operations()).failures() == 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pipeline: {kernel: grid, points: 100, frames: 5, buffers: pool-per-frame}",
                "{pool: {size: 4K}, " + STEPS + "}",
                "{pool: {size: 4M}, steps: [alloc A 1M], tasks: [{name: a b, time: 1ms, memory: 2M}, {name: c, time: 1ms, memory: 2M}]}"
            })
    void afterEachOperationTheRunOnScreenHoldsWhatItsOwnBarDoes(String yaml) {
        Run run = Runs.modelled(yaml);
        PoolComparison pools = compare(run, AllocatorKind.BUDDY, AllocatorKind.TLSF);
        Lockstep lockstep = new Lockstep(run, pools.operations());

        for (int operation = 0; operation <= pools.operations(); operation++) {
            int cursor = lockstep.cursorAfter(operation);
            assertThat(lockstep.operationAt(cursor)).isEqualTo(operation);
            assertThat(run.trace().stateAt(cursor).pool().holes())
                    .isEqualTo(pools.contenders()
                            .get(0)
                            .tally()
                            .after(operation)
                            .pool()
                            .holes());
        }
    }

    @Test
    void everyBarIsDrawnWithinItsAreaAtAnyPlace() {
        PoolComparison all = compare(Runs.example("auto-defrag"), AllocatorKind.values());
        Rect area = new Rect(0, 0, 900, 440);
        for (double operation = 0; operation <= all.operations(); operation += 0.7) {
            Sketch sketch = new Sketch();
            new PoolBars(all, operation, Target.none(), Palette.LIGHT).draw(sketch, area, all.usualRange());

            assertThat(sketch.finish(900, 440).shapes())
                    .filteredOn(Shape.Text.class::isInstance)
                    .map(Shape.Text.class::cast)
                    .allMatch(text -> text.left() >= 0 && text.baseline() <= area.bottom())
                    .map(Shape.Text::text)
                    .contains("holes searched", "external fragmentation");
        }
    }

    private static PoolComparison compare(Run run, AllocatorKind... allocators) {
        return PoolComparison.ofAllocators(
                SameRequests.of(run, List.of(allocators), new Runner(Runs.NO_OPENCL), Progress.NONE));
    }
}
