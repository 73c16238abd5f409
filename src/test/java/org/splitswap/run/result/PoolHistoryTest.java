package org.splitswap.run.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolView;

class PoolHistoryTest {
    /** Blocks come, change their size and go, in a pool that sometimes runs out. */
    private static Run churn(AllocatorKind allocator, int operations) {
        Random random = new Random(1);
        List<Operation> steps = new ArrayList<>();
        boolean[] live = new boolean[40];
        while (steps.size() < operations) {
            int name = random.nextInt(live.length);
            long bytes = 1 + random.nextInt(64 << random.nextInt(12));
            boolean frees = live[name] && random.nextBoolean();
            steps.add(
                    frees
                            ? new Operation.Free("p" + name)
                            : new Operation.Request(
                                    live[name] ? Operation.Verb.REALLOC : Operation.Verb.ALLOC, "p" + name, bytes));
            live[name] = !frees;
        }
        return new Runner(Runs.NO_OPENCL)
                .run(
                        Runs.scenario("{pool: {size: 256M}, steps: []}")
                                .withSteps(steps)
                                .withAllocator(allocator),
                        DeviceChoice.MODEL,
                        Progress.NONE);
    }

    private static List<PoolView> afterEachEvent(Run run) {
        return StreamSupport.stream(run.trace().replay().spliterator(), false)
                .map(replayed -> replayed.after().pool())
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void theSamplesAndPeaksAreThoseOfAReplay(AllocatorKind allocator) {
        Run run = churn(allocator, 400);
        List<PoolView> pools = afterEachEvent(run);
        PoolHistory history = run.history();
        assertThat(history.peakAllocated())
                .isEqualTo(
                        pools.stream().mapToLong(PoolView::allocatedBytes).max().orElseThrow());
        assertThat(history.peakReserved())
                .isEqualTo(
                        pools.stream().mapToLong(PoolView::reservedBytes).max().orElseThrow());
        assertThat(history.peakRequested())
                .isEqualTo(IntStream.rangeClosed(1, run.steps())
                        .mapToLong(step -> pools.get(run.cursorAtStep(step)).requestedBytes())
                        .max()
                        .orElseThrow());
        assertThat(history.samples().stream().skip(1))
                .hasSizeGreaterThan(300)
                .allSatisfy(sample -> assertThat(sample)
                        .isEqualTo(PoolHistory.Sample.of(sample.step(), pools.get(run.cursorAtStep(sample.step())))));
    }

    @Test
    void aLongRunKeepsItsFullestStepAndItsLast() {
        Run run = churn(AllocatorKind.TLSF, 9000);
        List<PoolView> pools = afterEachEvent(run);
        List<PoolHistory.Sample> samples = run.history().samples();
        assertThat(samples).hasSizeBetween(1000, 2002);
        assertThat(samples.stream().mapToLong(PoolHistory.Sample::allocated).max())
                .isEqualTo(IntStream.rangeClosed(1, run.steps())
                        .mapToLong(step -> pools.get(run.cursorAtStep(step)).allocatedBytes())
                        .max());
        assertThat(samples.get(samples.size() - 1))
                .isEqualTo(PoolHistory.Sample.of(run.steps(), run.end().pool()));
    }
}
