package org.splitswap.ui.homework;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.run.engine.Failures;

/** One piece of work at a time, off the window's thread, with its progress, its notes and a way to stop it. */
final class Job {
    private static final long PROGRESS_NANOS = Times.SECOND / 10;

    /** Work that was set up on the window's thread, and touches no control. */
    @FunctionalInterface
    interface Work<T> {
        T run(Progress progress, Consumer<String> notes);
    }

    /** What work is doing, and how far it is. */
    record Activity(String words, double share) {}

    /** How work ended. With neither a result nor a failure, it was stopped. */
    record Outcome<T>(Optional<T> result, Optional<String> failure, List<String> notes) {}

    private final ReadOnlyObjectWrapper<Optional<Activity>> activity = new ReadOnlyObjectWrapper<>(Optional.empty());
    private @Nullable Thread current;

    /** Empty unless work is under way. */
    ReadOnlyObjectProperty<Optional<Activity>> activity() {
        return activity.getReadOnlyProperty();
    }

    /** Stops any earlier work, and forgets it. */
    <T> void start(Work<T> work, Consumer<Outcome<T>> then) {
        stop();
        Thread thread = new Thread(
                () -> {
                    Outcome<T> outcome = attempt(work);
                    unlessForgotten(() -> {
                        current = null;
                        activity.set(Optional.empty());
                        then.accept(outcome);
                    });
                },
                "homework");
        thread.setDaemon(true);
        current = thread;
        activity.set(Optional.of(new Activity("Starting", Progress.UNKNOWN)));
        thread.start();
    }

    /** Stops the work, and reports nothing more of it. */
    void forget() {
        stop();
        current = null;
        activity.set(Optional.empty());
    }

    void stop() {
        if (current != null) {
            current.interrupt();
        }
    }

    private <T> Outcome<T> attempt(Work<T> work) {
        List<String> notes = new ArrayList<>();
        Progress progress = Progress.throttled(
                PROGRESS_NANOS,
                true,
                (words, share) -> unlessForgotten(() -> activity.set(Optional.of(new Activity(words, share)))));
        try {
            return new Outcome<>(Optional.of(work.run(progress, notes::add)), Optional.empty(), notes);
        } catch (RuntimeException | OutOfMemoryError e) {
            // A file that is being written when the work is stopped fails in its own words.
            return Thread.currentThread().isInterrupted()
                    ? new Outcome<>(Optional.empty(), Optional.empty(), List.of())
                    : new Outcome<>(Optional.empty(), Optional.of(Failures.explain(e)), notes);
        }
    }

    private void unlessForgotten(Runnable action) {
        Thread own = Thread.currentThread();
        Platform.runLater(() -> {
            if (own.equals(current)) {
                action.run();
            }
        });
    }
}
