package org.splitswap.ui.shell;

import com.sun.marlin.DMarlinRenderingEngine;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Stage;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Failures;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.read.AmbiguousFileException;
import org.splitswap.show.export.paint.Pixels;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.ui.Home;
import org.splitswap.ui.LastOpened;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.guide.Navigator;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Workbench;

/** Starts JavaFX, and keeps the window open until it is closed. */
public final class Desktop {
    /** Held here, because a logger that nobody holds loses its filter. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private static final Logger CONTROLS_LOG = Logger.getLogger("javafx.scene.control");

    /** One pulse lays a change out, and the next waits until it has been painted. */
    private static final int PAINTING_PULSES = 3;

    /** Enough for a new window to get its frame and its final size too. */
    private static final int SETTLING_PULSES = 30;

    private static final int FIRST_TO_DENY_UNSAFE = 23;

    private Desktop() {}

    /** Has another core load what the first run will need, while this one starts the toolkit. */
    public static void prepare(Devices devices, DeviceChoice device) {
        ForkJoinPool.commonPool().execute(() -> {
            Atlas.world();
            devices.prepare(device);
            Typeface.isBundled(" ");
        });
    }

    /** Starts the toolkit, or says what is missing. */
    public static Optional<String> start() {
        // One jar has to put JavaFX on the class path. That works, but JavaFX remarks on it.
        JAVAFX_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        CONTROLS_LOG.setLevel(Level.WARNING); // a list that is scrolled before it has a size remarks on that
        Optional<String> obstacle = Natives.mismatch().or(Desktop::deniedMemoryAccess);
        if (obstacle.isPresent()) {
            return obstacle;
        }
        try {
            Platform.setImplicitExit(false); // the process ends when the device has been released, and not before
            Platform.startup(() -> {});
            return Optional.empty();
        } catch (RuntimeException | LinkageError e) {
            return Optional.of(whatIsMissing(e));
        }
    }

    /** Returns when the window has closed. If its first run fails, and the user could do nothing about that, it closes at once and the failure is thrown. */
    public static void show(Opening opening) {
        CompletableFuture<Optional<Throwable>> closed = new CompletableFuture<>();
        try (Workbench workbench = new Workbench(
                opening.runSource().scenario(), opening.devices(), opening.device(), Platform::runLater)) {
            Platform.runLater(() -> {
                Thread.currentThread()
                        .setUncaughtExceptionHandler((thread, failure) -> closed.complete(Optional.of(failure)));
                open(opening, workbench, closed);
            });
            Throwable failure = closed.join().orElse(null);
            ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES); // an export may still be under way
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw (RuntimeException) failure;
            }
        }
    }

    private static void open(Opening opening, Workbench workbench, CompletableFuture<Optional<Throwable>> closed) {
        // A screenshot is the same for everyone, and leaves no trace.
        List<String> warnings = new ArrayList<>();
        Consumer<String> warn = warning -> {
            warnings.add(warning);
            workbench.notices().tell(warning);
        };
        Models models = Models.of(
                workbench,
                new Home(opening.screenshot().isEmpty() ? Optional.of(Home.usualFolder()) : Optional.empty(), warn));
        Stage stage = new Stage();
        stage.setOnHidden(event -> closed.complete(Optional.empty()));
        BooleanProperty sidebarIsDue = new SimpleBooleanProperty(); // when the first run has ended, or after a second
        Consumer<Optional<Throwable>> started = failure -> {
            sidebarIsDue.set(true);
            failure.filter(cause -> opening.screenshot().isPresent()
                            || !(cause instanceof AmbiguousFileException || cause instanceof DeviceException))
                    .ifPresent(cause -> closed.complete(failure));
            if (failure.isEmpty()) {
                warnings.forEach(workbench.notices()::tell);
                if (opening.byEvent()) {
                    workbench.playback().goTo(workbench.playback().cursor().get());
                }
                if (!opening.resumes() && !Lessons.isTour(opening.file())) {
                    models.home().lastOpened().update(old -> LastOpened.of(opening.file()));
                }
                if (Files.isRegularFile(opening.file())) {
                    models.display().change(settings -> settings.withRecent(opening.file()));
                }
                opening.screenshot()
                        .ifPresent(file -> afterPulses(SETTLING_PULSES, () -> {
                            workbench.playback().run().orElseThrow().notes().forEach(opening.console());
                            pixels(stage.getScene().snapshot(null)).writePng(file);
                            stage.close();
                        }));
            }
        };
        Guide guide = Guide.of(models);
        if (opening.resumes() && guide.navigator().resume()) {
            sidebarIsDue.set(guide.navigator().page().get() != Navigator.Page.VIEWS);
        } else if (Exercises.isExercise(opening.file()) && opening.cursor().isEmpty()) {
            models.coach().open(opening.file(), started);
        } else if (Lessons.isLesson(opening.file()) && opening.cursor().isEmpty()) {
            models.tutor().openLesson(opening.file(), started);
        } else {
            workbench.start(opening.runSource(), opening.cursor(), started);
        }
        MainWindow window = new MainWindow(stage, guide); // while the first run is already under way
        stage.show();
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Platform::runLater)
                .execute(() -> sidebarIsDue.set(true));
        sidebarIsDue.subscribe(due -> {
            if (due) {
                afterPulses(PAINTING_PULSES, window::complete);
            }
        });
        if (opening.screenshot().isEmpty()) {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                opening.console().accept(Failures.explain(failure));
                workbench.notices().complain(failure);
            });
        }
    }

    private static void afterPulses(int count, Runnable action) {
        new AnimationTimer() {
            private int pulses;

            @Override
            public void handle(long now) {
                if (++pulses >= count) {
                    stop();
                    Platform.runLater(action);
                }
            }
        }.start();
    }

    private static Pixels pixels(Image image) {
        int width = (int) image.getWidth();
        int[] argb = new int[width * (int) image.getHeight()];
        image.getPixelReader()
                .getPixels(0, 0, width, (int) image.getHeight(), PixelFormat.getIntArgbInstance(), argb, 0, width);
        return new Pixels(width, IntBuffer.wrap(argb));
    }

    /** JavaFX 21 fills shapes through {@code Unsafe}. Where Java denies that (JEP 498), the window would stay blank. */
    private static Optional<String> deniedMemoryAccess() {
        if (Runtime.version().feature() < FIRST_TO_DENY_UNSAFE
                || Platform.class.getModule().isNamed()) {
            return Optional.empty();
        }
        try {
            DMarlinRenderingEngine.returnRendererContext(DMarlinRenderingEngine.getRendererContext());
            return Optional.empty();
        } catch (UnsupportedOperationException | LinkageError e) {
            return Optional.of(
                    "Java %s denies JavaFX the memory access that it draws with; start Java with --sun-misc-unsafe-memory-access=allow, or use the app image."
                            .formatted(Runtime.version().feature()));
        }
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
