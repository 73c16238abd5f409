package org.splitswap.ui;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Stage;
import org.splitswap.export.PictureFormat;
import org.splitswap.run.Failures;
import org.splitswap.ui.model.Workbench;

/** Starts JavaFX, and keeps the window open until it is closed. */
public final class Desktop {
    /** Held here, because a logger that nobody holds loses its filter. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private Desktop() {}

    /** Starts the toolkit, or says what is missing. */
    public static Optional<String> start() {
        // One jar has to put JavaFX on the class path. That works, but JavaFX remarks on it.
        JAVAFX_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        try {
            Platform.setImplicitExit(false); // the process ends when the device has been released, and not before
            Platform.startup(() -> {});
            return Optional.empty();
        } catch (RuntimeException | LinkageError e) {
            return Optional.of(whatIsMissing(e));
        }
    }

    /** Returns when the window has closed. If its first run fails, it closes at once and that failure is thrown. */
    public static void show(Launch launch) {
        CompletableFuture<Optional<Throwable>> closed = new CompletableFuture<>();
        try (Workbench workbench =
                new Workbench(launch.scenario(), launch.devices(), launch.device(), Platform::runLater)) {
            Platform.runLater(() -> {
                Thread.currentThread()
                        .setUncaughtExceptionHandler((thread, failure) -> closed.complete(Optional.of(failure)));
                open(launch, workbench, closed);
            });
            Throwable failure = closed.join().orElse(null);
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw (RuntimeException) failure;
            }
        }
    }

    private static void open(Launch launch, Workbench workbench, CompletableFuture<Optional<Throwable>> closed) {
        Stage stage = new Stage();
        MainWindow window = new MainWindow(stage, workbench);
        stage.setOnHidden(event -> closed.complete(Optional.empty()));
        stage.show();
        if (launch.screenshot().isEmpty()) {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                launch.console().accept(Failures.explain(failure));
                workbench.complain(failure);
            });
        }
        workbench.start(launch.cursor(), failure -> {
            if (failure.isPresent()) {
                closed.complete(failure);
                return;
            }
            launch.screenshot()
                    .ifPresent(file -> window.whenPainted(() -> {
                        workbench.playback().run().orElseThrow().notes().forEach(launch.console());
                        save(stage.getScene().snapshot(null), file);
                        stage.close();
                    }));
        });
    }

    private static void save(Image image, Path file) {
        int width = (int) image.getWidth();
        int[] pixels = new int[width * (int) image.getHeight()];
        image.getPixelReader()
                .getPixels(0, 0, width, (int) image.getHeight(), PixelFormat.getIntArgbInstance(), pixels, 0, width);
        PictureFormat.writePixels(pixels, width, file);
    }

    private static String whatIsMissing(Throwable failure) {
        String causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(Throwable::toString)
                .collect(Collectors.joining(" "));
        if (causes.contains("DISPLAY")) {
            return "there is no display.";
        }
        if (causes.toLowerCase(Locale.ROOT).matches("(?s).*(gtk|glass).*")) {
            return "GTK 3 is missing (on Debian and Ubuntu, install libgtk-3-0).";
        }
        return "JavaFX did not start (" + failure.getMessage() + ").";
    }
}
