package org.splitswap.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import javafx.application.Platform;
import org.splitswap.base.Counts;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.base.WholeFile;
import org.splitswap.export.Csv;
import org.splitswap.store.Gradebook;
import org.splitswap.store.RunFiles;
import org.splitswap.store.SavedRun;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Workbench;

/** Asks where to save, writes off the window's thread, and says how it went. */
record Saver(Models models, Dialogs dialogs) {
    private static final long PROGRESS_NANOS = Times.SECOND / 2;

    void saveRun() {
        Playback playback = models.playback();
        playback.look()
                .get()
                .map(look ->
                        new SavedRun(look.run(), look.marks(), playback.cursor().get()))
                .ifPresent(saved -> dialogs.target("Save the run", "run", "Saved run", RunFiles.ENDING)
                        .ifPresent(file -> write(progress -> {
                            RunFiles.write(saved, file);
                            Platform.runLater(() -> models.display().change(settings -> settings.withRecent(file)));
                            return List.of(file);
                        })));
    }

    void saveAnswers() {
        Gradebook gradebook = models.tutor().gradebook();
        dialogs.target("Export your answers", "answers", "CSV table", ".csv")
                .ifPresent(file -> write(progress -> {
                    WholeFile.write(file, out -> Csv.writeForSpreadsheet(gradebook.table(), out));
                    return List.of(file);
                }));
    }

    /** The work returns the files that it wrote. */
    void write(Function<Progress, List<Path>> work) {
        Workbench workbench = models.workbench();
        ForkJoinPool.commonPool().execute(() -> {
            try {
                List<Path> files = work.apply(Progress.throttled(
                        PROGRESS_NANOS,
                        false,
                        (words, share) -> Platform.runLater(
                                () -> workbench.tell(words + "…" + (share < 0 ? "" : " " + Counts.percent(share))))));
                Platform.runLater(() -> workbench.tell(
                        "Saved " + files.get(0) + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "")));
            } catch (RuntimeException | OutOfMemoryError e) {
                Platform.runLater(() -> workbench.complain(e));
            }
        });
    }
}
