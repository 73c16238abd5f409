package org.splitswap.ui;

import java.nio.file.Path;
import java.util.concurrent.ForkJoinPool;
import javafx.application.Platform;
import org.splitswap.base.Keywords;
import org.splitswap.export.PictureFormat;
import org.splitswap.figure.Look;
import org.splitswap.figure.Palette;
import org.splitswap.figure.Poster;
import org.splitswap.figure.Target;
import org.splitswap.figure.View;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Workbench;

/** Saves a view as it stands on screen: at the cursor, and as far as it is zoomed. */
record Exports(Workbench workbench, Dialogs dialogs, Panels panels) {
    void choose(View view, PictureFormat format) {
        dialogs.pictureFile(Keywords.of(view), format).ifPresent(file -> save(view, file));
    }

    void save(View view, Path file) {
        Playback playback = workbench.playback();
        Look look = new Look(playback.run().orElseThrow(), playback.cursor().get(), Target.none(), Palette.LIGHT);
        Poster poster = new Poster(view, look, panels.range(view));
        ForkJoinPool.commonPool().execute(() -> {
            try {
                PictureFormat.write(poster, PictureFormat.USUAL_WIDTH, file);
                Platform.runLater(() -> workbench.tell("Saved " + file));
            } catch (RuntimeException e) {
                Platform.runLater(() -> workbench.complain(e));
            }
        });
    }
}
