package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;

class UndoTest {
    private static final String POOL = "{pool: {size: 1M}, steps: [alloc a 100K, alloc b 50K, free a]}";
    private static final String PIPELINE = "pipeline: {points: 20, kernel: grid, frames: 4}";

    @Test
    void everyKindOfEditIsUndoneAndRedoneInOrder() {
        try (WorkbenchDriver user = new WorkbenchDriver(POOL)) {
            List<Run> runs = List.of(
                    user.after(() -> {}),
                    user.after(() -> user.editor.insert("c 10K")),
                    user.after(() -> user.editor.replace(0, "200K")),
                    user.after(() -> user.editor.delete(0)),
                    user.after(user.edits::revert),
                    user.after(() -> user.workbench.open(Runs.scenario(PIPELINE))),
                    user.after(() -> user.edits.setSets(3)),
                    user.after(() -> user.lab.setPinned(false)));
            for (int edit = runs.size() - 2; edit >= 0; edit--) {
                assertThat(user.after(user.workbench::undo)).isSameAs(runs.get(edit));
                assertThat(user.workbench.scenario()).isEqualTo(runs.get(edit).scenario());
            }
            assertThat(user.workbench.canUndo().get()).isFalse();
            assertThat(user.workbench.original()).isEmpty();
            assertThat(user.after(user.workbench::undo)).isSameAs(runs.get(0));
            runs.stream()
                    .skip(1)
                    .forEach(run -> assertThat(user.after(user.workbench::redo)).isSameAs(run));
            assertThat(user.workbench.canRedo().get()).isFalse();
        }
    }

    @Test
    void undoGoesAsFarBackAsTheEditsDo() {
        try (WorkbenchDriver user = new WorkbenchDriver(POOL)) {
            IntStream.range(0, 120).forEach(edit -> user.after(() -> user.editor.insert("1K")));
            IntStream.range(0, 120).forEach(edit -> user.after(user.workbench::undo));
            assertThat(user.workbench.scenario()).isEqualTo(Runs.scenario(POOL));
        }
    }

    @Test
    void aRunComesBackWithItsCursorAndItsTape() {
        try (WorkbenchDriver user = new WorkbenchDriver(PIPELINE)) {
            Playback playback = user.workbench.playback();
            playback.jumpTo(17);
            playback.mark(marks -> marks.withMeasure(Optional.of(new Marks.Measure(1, 9))));
            SavedRun left = playback.snapshot().orElseThrow();
            user.after(() -> user.edits.setSets(1));
            user.after(user.workbench::undo);
            assertThat(playback.snapshot()).contains(left);
        }
    }

    @Test
    void aNewEditEndsRedoButRunningAgainAndARefusedEditChangeNothing() {
        try (WorkbenchDriver user = new WorkbenchDriver(POOL)) {
            user.after(() -> user.editor.delete(2));
            user.after(user.workbench::undo);
            user.after(user.workbench::rerun);
            user.after(() -> user.editor.insert("plenty"));
            assertThat(user.workbench.canUndo().get()).isFalse();
            assertThat(user.workbench.canRedo().get()).isTrue();
            user.after(() -> user.editor.insert("4K"));
            assertThat(user.workbench.canRedo().get()).isFalse();
        }
    }

    @Test
    void openingAFileIsNoEditButKeepsEarlierEditsInReach() {
        try (WorkbenchDriver user = new WorkbenchDriver(PIPELINE)) {
            user.open(POOL);
            assertThat(user.workbench.canUndo().get()).isFalse();
            Run edited = user.after(() -> user.editor.insert("4K"));
            user.open(PIPELINE);
            assertThat(user.after(user.workbench::undo)).isSameAs(edited);
        }
    }

    @Test
    void anEditThatIsUndoneOrCancelledBeforeItsRunEndsIsKeptForRedo() {
        try (WorkbenchDriver user = new WorkbenchDriver(PIPELINE)) {
            Run three = user.after(() -> user.edits.setSets(3));
            user.edits.setSets(4);
            assertThat(user.after(user.workbench::undo)).isSameAs(three);
            user.workbench.notices().dismiss();
            assertThat(user.after(user.workbench::redo).ring().orElseThrow().sets())
                    .isEqualTo(4);
            assertThat(user.after(user.workbench::undo)).isSameAs(three);

            user.workbench.open(Runs.scenario(POOL));
            user.after(user.workbench::cancel);
            assertThat(user.takeOffer().scenario()).isEqualTo(Runs.scenario(POOL));
        }
    }
}
