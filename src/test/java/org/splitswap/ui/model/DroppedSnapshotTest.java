package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Demand;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.importer.Pickles;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolEvent;

@Tag("slow")
class DroppedSnapshotTest {
    @Test
    void itOpensAtItsFailureAndAChangeReplaysItsRequests(@TempDir Path folder) throws IOException {
        Path file = Pickles.write(
                folder.resolve("s.pickle"),
                Pickles.snapshot(
                        List.of(Pickles.segment(
                                0, List.of(Pickles.used(6 * Sizes.M, 1), Pickles.used(14 * Sizes.M, 2)))),
                        List.of(Pickles.entry("alloc", 0, 6 * Sizes.M, 1), Pickles.oom(4 * Sizes.M, 0, 3))));
        try (WorkbenchDriver user = new WorkbenchDriver("{pool: {size: 1M}, steps: []}")) {
            Run recorded = user.after(() -> user.models.opener().open(List.of(file)));
            assertThat(recorded.trace()
                            .get(user.workbench.playback().cursor().get())
                            .event())
                    .isInstanceOf(PoolEvent.OutOfMemory.class);

            Run edited = user.after(() -> user.editor.insert("free old1"));
            assertThat(edited.scenario().steps())
                    .extracting(Operation::text)
                    .containsExactly("alloc old1 14M", "alloc t1 6M", "alloc t2 4M", "free old1");
            assertThat(user.after(user.workbench::undo).scenario().snapshot()).isPresent();

            Run other = user.after(() -> user.edits.setAllocator(AllocatorKind.BEST_FIT));
            assertThat(other.layout().allocator()).isEqualTo(AllocatorKind.BEST_FIT);
            assertThat(other.history().demand().failed())
                    .extracting(Demand.Request::name)
                    .containsExactly("t2");
        }
    }
}
