package org.splitswap.ui.shell;

import com.sun.marlin.DMarlinRenderingEngine;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import org.splitswap.ui.model.Workbench;

/** Starts JavaFX, and keeps the window open until it is closed. */
public final class Desktop {
    /** Held here, because a logger that nobody holds loses its filter. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private static final Logger CONTROLS_LOG = Logger.getLogger("javafx.scene.control");

    private static final int FIRST_TO_DENY_UNSAFE = 23;

    private Desktop() {}

    /** Starts the toolkit on another core, while this one reads what is to be shown. */
    public static CompletableFuture<Optional<String>> startAside() {
        return CompletableFuture.supplyAsync(Desktop::start, work -> new Thread(work, "splitswap-toolkit").start());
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

    /**
     * Returns when the window has closed, or at once with what is missing. If its first run fails, and the user could do nothing
     * about that, it closes and the failure is thrown.
     *
     * @param toolkit gives the outcome of {@link #start}; it is asked as late as can be
     */
    public static Optional<String> show(Opening opening, Supplier<Optional<String>> toolkit) {
        try (Workbench workbench =
                new Workbench(opening.meanwhile(), opening.devices(), opening.device(), Platform::runLater)) {
            Startup startup = new Startup(opening, workbench);
            Optional<String> missing = toolkit.get();
            if (missing.isPresent()) {
                startup.warnings.forEach(opening.console());
                return missing;
            }
            Throwable failure = startup.open().join().orElse(null);
            ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES); // an export may still be under way
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw (RuntimeException) failure;
            }
            return Optional.empty();
        }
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
