package org.splitswap.run.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.store.json.Fields;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;

/** A live run forgets its beginning, so any pool at rest must be storable as a start. */
class StartingStateTest {
    private static final String SCENARIO = """
            pool: {size: 64M, header: 8, free-list: lifo}
            steps: [alloc A 3M, 5 x alloc p 100, alloc B 70K, alloc C 11M on 1, free p4, free p2, free A, alloc D 90,
              realloc B 9K, alloc E 1M, free C, alloc F 100, 'free p1, p3, p5, D, F', alloc G 100, empty-cache]
            """;

    @ParameterizedTest
    @EnumSource(AllocatorKind.class)
    void aStoredPoolTakesTheRestOfItsRun(AllocatorKind kind) {
        Run run = new Runner(Runs.NO_OPENCL)
                .run(Runs.scenario(SCENARIO).withAllocator(kind), DeviceChoice.MODEL, Progress.NONE);
        Trace<RunState> trace = run.trace();
        for (int step = 0; step < run.steps(); step++) {
            PoolView pool = PoolSchema.state(new Fields(
                    PoolSchema.of(trace.stateAt(trace.endOfStep(step)).pool())));
            for (int index = trace.endOfStep(step) + 1; index < trace.size(); index++) {
                pool = trace.get(index).event() instanceof PoolEvent event ? pool.apply(event) : pool;
            }

            assertThat(PoolSchema.of(pool).toString())
                    .as("from step %d", step)
                    .isEqualTo(PoolSchema.of(run.end().pool()).toString());
        }
    }
}
