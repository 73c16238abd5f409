package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.run.scenario.yaml.ScenarioReader;
import org.splitswap.run.store.RunFiles;
import org.splitswap.ui.Home;
import org.splitswap.ui.dialog.FilesInUse;

/** What the editor and the window's Save dialogs may write over. */
class SavingTest {
    private static final String TEXT = "pool: {size: 1M}\nsteps: []\n";

    @TempDir
    Path folder;

    private final Workbench workbench =
            new Workbench(Examples.load("stallings"), Runs.NO_OPENCL, DeviceChoice.MODEL, Runnable::run);
    private final ScenarioDraft draft = new ScenarioDraft(workbench, Runnable::run, Runnable::run);

    @AfterEach
    void close() {
        workbench.close();
    }

    @Test
    void aChangeOnDiskIsTakenUpIfNothingWasTyped() throws IOException {
        Path file = edit(TEXT);
        assertThat(draft.refresh()).isFalse();
        Files.writeString(file, TEXT + "# theirs");
        assertThat(draft.refresh()).isTrue();
        assertThat(draft.text().get()).endsWith("# theirs");
        assertThat(draft.unsaved().get()).isFalse();
    }

    @Test
    void changesOnBothSidesAreKeptUntilTheUserChooses() throws IOException {
        Path file = edit(TEXT);
        draft.text().set(TEXT + "# mine");
        Files.writeString(file, TEXT + "# theirs");

        assertThat(draft.refresh()).isFalse();
        assertThatThrownBy(() -> draft.saveAs(folder.resolve("./own.yaml"))).hasMessageContaining("another program");
        assertThat(file).content().endsWith("# theirs");

        draft.overwrite(file);
        assertThat(file).content().endsWith("# mine");
        assertThat(draft.hasChangedOnDisk(file)).isFalse();
    }

    @Test
    void aFileKeepsItsLineEndsAndMayBeSavedAgainAfterItIsDeleted() throws IOException {
        Path file = edit(TEXT.replace("\n", "\r\n"));
        draft.text().set(TEXT + "# mine\n");
        Files.delete(file);
        draft.saveAs(file);
        assertThat(Files.readString(file)).isEqualTo((TEXT + "# mine\n").replace("\n", "\r\n"));
    }

    @Test
    void anExportLeavesThePointsOfTheRunOnScreenAlone() throws IOException {
        Path points = Files.writeString(folder.resolve("p.csv"), "x,y\n5,47\n");
        Models models = Models.of(workbench, new Home(Optional.empty(), warning -> {}));
        Scenario scenario = ScenarioReader.parse("pipeline: {points: p.csv, frames: 2}", folder.resolve("s.yaml"));
        workbench.playback().show(new Runner(Runs.NO_OPENCL).run(scenario, DeviceChoice.MODEL, Progress.NONE), 0);
        assertThatThrownBy(() -> FilesInUse.of(models).all().requireApart(points))
                .hasMessageContaining("would overwrite an input");
    }

    @Test
    void aSavedRunTakesNewNotesButNotAnotherRun() {
        Path file = folder.resolve("r.splitswap");
        RunFiles.write(SavedRun.fresh(Runs.example("stallings")), file);
        Run opened = RunFiles.read(file, Progress.NONE).run();
        FilesInUse inUse = new FilesInUse(List.of(opened.scenario()), Optional.empty());

        inUse.saveRun(new SavedRun(opened, Marks.NONE.withNote(0, "new"), 0), file, Progress.NONE);
        assertThatThrownBy(() -> inUse.saveRun(SavedRun.fresh(Runs.example("wikipedia")), file, Progress.NONE))
                .hasMessageContaining("would overwrite an input");
        assertThat(RunFiles.read(file, Progress.NONE).marks().texts()).containsExactly("new");
    }

    private Path edit(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("own.yaml"), text);
        draft.follow(ScenarioReader.read(file));
        return file;
    }
}
