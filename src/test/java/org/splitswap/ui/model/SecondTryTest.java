package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;

/** Steps that ask again after a failure, in a pool where the first try succeeds. */
class SecondTryTest {
    @Test
    void theyOutlastOtherEditsAndGiveTextThatReads() {
        try (WorkbenchDriver user =
                new WorkbenchDriver("{pool: {size: 1M}, steps: [alloc A 600K, alloc B 300K, free A, alloc B 300K]}")) {
            user.after(() -> user.edits.setAllocator(AllocatorKind.FIRST_FIT));
            Run edited = user.after(() -> user.editor.replace(0, "500K"));
            assertThat(edited.scenario().steps()).hasSize(4);

            ScenarioDraft draft = new ScenarioDraft(user.workbench, Runnable::run, Runnable::run);
            draft.follow(user.workbench.scenario());
            draft.check();
            assertThat(draft.problem().get()).isEmpty();
            assertThat(draft.text().get()).startsWith("# Left out").contains("step 4, alloc B 300K");
        }
    }
}
