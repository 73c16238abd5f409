package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.compare.Contender;

class PoolLabTest {
    private static final String POOL = "{pool: {size: 1K}, steps: [alloc A 300, alloc B 300, alloc C 300]}";

    @Test
    void theComparisonFollowsEditsAndStepsByOperation() {
        try (WorkbenchDriver user = new WorkbenchDriver(POOL)) {
            PoolLab pools = user.lab.pools();
            user.after(() -> pools.compareWith(AllocatorKind.BEST_FIT));
            user.workbench.playback().first();
            pools.step(1);
            pools.step(1);
            pools.step(-1);
            assertThat(pools.current()
                            .orElseThrow()
                            .doneAt(user.workbench.playback().cursor().get()))
                    .isEqualTo(1);

            user.after(
                    () -> user.workbench.open(user.workbench.scenario().withSteps(List.of(Operation.alloc("A", 5)))));
            assertThat(pools.current().orElseThrow().pools().operations()).isEqualTo(1);

            user.after(() -> pools.toggle(AllocatorKind.BUDDY));
            assertThat(pools.current().orElseThrow().pools().contenders())
                    .extracting(Contender::name)
                    .containsExactly("Best fit");
            user.lab.stopComparing();
            assertThat(pools.step(1)).isFalse();
        }
    }

    @Test
    void aPinnedPoolStaysBesideTheNext() {
        try (WorkbenchDriver user = new WorkbenchDriver(POOL)) {
            user.lab.pin();
            user.open(POOL.replace("1K", "2K"));

            assertThat(user.lab.pools().current().orElseThrow().pools().contenders())
                    .extracting(one -> one.tally().after(3).failures())
                    .containsExactly(1, 0);
        }
    }
}
