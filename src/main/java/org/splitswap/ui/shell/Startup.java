package org.splitswap.ui.shell;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Group;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Stage;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Failures;
import org.splitswap.run.engine.Runner;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.geo.read.AmbiguousFileException;
import org.splitswap.show.export.paint.Pixels;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.ui.Home;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.guide.Navigator;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Workbench;

/**
 * Opens the window, in the order that brings the first picture soonest: the start page before any panel is made, a run's
 * figures before the sidebar, and the model's run before a device is looked for.
 */
final class Startup {

    /** Enough for a new window to get its frame and its final size too. */
    private static final int SETTLING_PULSES = 30;

    /** With this many cores, the worker can start without slowing the window. */
    private static final int CORES_TO_SPARE = 4;

    /** What was wrong with the user's settings and progress. */
    final List<String> warnings = new ArrayList<>();

    private final Opening opening;
    private final Workbench workbench;
    private final Guide guide;
    private final CompletableFuture<Optional<Throwable>> closed = new CompletableFuture<>();
    private final CountDownLatch runPainted = new CountDownLatch(1);
    private final BooleanProperty sidebarIsDue = new SimpleBooleanProperty();
    private boolean filled;

    Startup(Opening opening, Workbench workbench) {
        this.opening = opening;
        this.workbench = workbench;
        // A screenshot is the same for everyone, and leaves no trace.
        Home home = new Home(
                opening.screenshot().isEmpty() ? Optional.of(Home.usualFolder()) : Optional.empty(), warning -> {
                    warnings.add(warning);
                    workbench.notices().tell(warning);
                });
        guide = Guide.of(Models.of(workbench, home));
    }

    /** Completes when the window has closed, with the failure that closed it, if one did. */
    CompletableFuture<Optional<Throwable>> open() {
        Platform.runLater(() -> {
            Thread.currentThread()
                    .setUncaughtExceptionHandler((thread, failure) -> closed.complete(Optional.of(failure)));
            Stage stage = new Stage();
            stage.setOnHidden(event -> closed.complete(Optional.empty()));
            startFirstRun(stage);
            show(stage);
        });
        return closed;
    }

    private void startFirstRun(Stage stage) {
        if (opening.screenshot().isEmpty() && opening.cursor().isEmpty()) {
            workbench.preview().enable(runPainted);
        }
        Consumer<Optional<Throwable>> then = failure -> firstRunEnded(failure, stage);
        if (opening.resumes() && guide.navigator().resume()) {
            sidebarIsDue.set(guide.navigator().page().get() != Navigator.Page.VIEWS);
        } else if (Exercises.isExercise(opening.file()) && opening.cursor().isEmpty()) {
            guide.models().coach().open(opening.file(), then);
        } else if (Lessons.isLesson(opening.file()) && opening.cursor().isEmpty()) {
            guide.models().tutor().openLesson(opening.file(), then);
        } else {
            workbench.start(opening::runSource, opening.cursor(), then);
        }
    }

    private void show(Stage stage) {
        if (guide.navigator().page().get() != Navigator.Page.START) {
            loadAside();
            fill(new WindowFrame(stage, guide)); // while the first run is already under way
            stage.show();
            return;
        }
        WindowFrame frame = new WindowFrame(stage, guide);
        stage.show();
        guide.navigator().page().subscribe(() -> fill(frame));
        afterPainting(() -> {
            loadAside();
            // While the user reads, a run that is thrown away loads what any of the offers will need.
            ForkJoinPool.commonPool()
                    .execute(() -> opening.runSource().preview(new Runner(opening.devices()), DeviceChoice.AUTO));
            fill(frame);
        });
    }

    /** Has another core load what the first run will need. */
    private void loadAside() {
        ForkJoinPool.commonPool().execute(() -> Typeface.isBundled(" "));
        if (Runtime.getRuntime().availableProcessors() >= CORES_TO_SPARE) {
            ForkJoinPool.commonPool().execute(() -> opening.devices().prepare(opening.device()));
        }
    }

    private void fill(WindowFrame frame) {
        if (filled) {
            return;
        }
        filled = true;
        MainWindow window = new MainWindow(frame, guide);
        workbench.playback().onRun(run -> {
            sidebarIsDue.set(true);
            if (runPainted.getCount() > 0) {
                afterPainting(runPainted::countDown);
            }
        });
        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Platform::runLater)
                .execute(() -> sidebarIsDue.set(true));
        sidebarIsDue.subscribe(due -> {
            if (due) {
                afterPainting(window::complete);
            }
        });
        if (opening.screenshot().isEmpty()) {
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
                opening.console().accept(Failures.explain(failure));
                workbench.notices().complain(failure);
            });
        }
    }

    private void firstRunEnded(Optional<Throwable> failure, Stage stage) {
        sidebarIsDue.set(true);
        if (failure.isPresent()) {
            if (opening.screenshot().isPresent()
                    || !(failure.get() instanceof AmbiguousFileException || failure.get() instanceof DeviceException)) {
                closed.complete(failure);
            }
            return;
        }
        warnings.forEach(workbench.notices()::tell);
        if (opening.byEvent()) {
            workbench.playback().goTo(workbench.playback().cursor().get());
        }
        if (!opening.resumes()) {
            guide.models().opener().remember(opening.file());
        }
        opening.screenshot()
                .ifPresent(file -> afterPulses(SETTLING_PULSES, () -> {
                    workbench.playback().run().orElseThrow().notes().forEach(opening.console());
                    pixels(stage.getScene().snapshot(null)).writePng(file);
                    stage.close();
                }));
    }

    /** A pulse hands its picture to the renderer, which works in turn. So a snapshot returns only once that has been painted. */
    private static void afterPainting(Runnable action) {
        afterPulses(2, () -> {
            new Group().snapshot(null, null);
            action.run();
        });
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
}
