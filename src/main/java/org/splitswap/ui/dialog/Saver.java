package org.splitswap.ui.dialog;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.scene.control.ButtonBar;
import javafx.stage.Stage;
import org.splitswap.base.Counts;
import org.splitswap.base.InputFiles;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.base.WholeFile;
import org.splitswap.course.StudentProgress;
import org.splitswap.run.store.RunFiles;
import org.splitswap.show.export.data.Csv;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Workbench;

/** Asks where to save, writes off the window's thread, and says how it went. */
public record Saver(Models models, Dialogs dialogs) {
    private static final long PROGRESS_NANOS = Times.SECOND / 2;

    public void saveRun() {
        saveRun(() -> {});
    }

    /** Has a window that would close over unsaved notes ask first. It closes only once they are in a file or discarded. */
    public void askBeforeClosing(Stage window) {
        window.setOnCloseRequest(event -> {
            if (models.playback().hasUnsavedNotes()) {
                event.consume();
                ButtonBar.ButtonData answer =
                        dialogs.askAboutUnsaved("Unsaved notes", "This run has notes that are not saved.");
                if (answer == ButtonBar.ButtonData.OTHER) {
                    window.close();
                } else if (answer == ButtonBar.ButtonData.YES) {
                    saveRun(window::close);
                }
            }
        });
    }

    private void saveRun(Runnable whenSaved) {
        FilesInUse inUse = FilesInUse.of(models);
        models.playback()
                .snapshot()
                .ifPresent(saved -> dialogs.target("Save the run", "run", "Saved run", RunFiles.ENDING)
                        .ifPresent(file -> write(progress -> {
                            inUse.saveRun(saved, file, progress);
                            Platform.runLater(() -> {
                                models.playback().markStored(saved.marks());
                                models.display().change(settings -> settings.withRecent(file));
                                whenSaved.run();
                            });
                            return List.of(file);
                        })));
    }

    public void saveAnswers() {
        StudentProgress studentProgress = models.tutor().studentProgress();
        InputFiles inputs = FilesInUse.of(models).all();
        dialogs.target("Export your answers", "answers", "CSV table", ".csv")
                .ifPresent(file -> write(progress -> {
                    inputs.requireApart(file);
                    WholeFile.write(file, out -> Csv.writeForSpreadsheet(studentProgress.table(), out));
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
                        (words, share) -> Platform.runLater(() -> workbench
                                .notices()
                                .tell(words + "…" + (share < 0 ? "" : " " + Counts.percent(share))))));
                Platform.runLater(() -> workbench
                        .notices()
                        .tell("Saved " + files.get(0)
                                + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "")));
            } catch (RuntimeException | OutOfMemoryError e) {
                Platform.runLater(() -> workbench.notices().complain(e));
            }
        });
    }
}
