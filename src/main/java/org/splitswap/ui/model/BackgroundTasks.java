package org.splitswap.ui.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.run.engine.BackgroundRuns;

/** Work off the window's thread. Newer work replaces older, and only the newest work's outcome reaches the window. */
public final class BackgroundTasks implements AutoCloseable {
    /** What the work that is under way is doing. */
    public record Activity(String words, double share) {}
    /** Often enough to look alive, and seldom enough to take nothing from a run on a CPU device. */
    private static final long PROGRESS_NANOS = 200 * Times.MILLISECOND;

    private final ReadOnlyObjectWrapper<Optional<Activity>> activity = new ReadOnlyObjectWrapper<>(Optional.empty());

    private final Executor windowThread;
    private final BackgroundRuns background = new BackgroundRuns();
    private final List<Runnable> endListeners = new ArrayList<>();
    private long started;

    /** Closing interrupts the work under way, which is no failure to report. */
    private volatile boolean closed;

    BackgroundTasks(Executor windowThread) {
        this.windowThread = windowThread;
    }

    Executor windowThread() {
        return windowThread;
    }

    ReadOnlyObjectProperty<Optional<Activity>> activity() {
        return activity.getReadOnlyProperty();
    }

    /** Calls a listener whenever work ends, is cancelled, or is replaced. */
    void onEnded(Runnable listener) {
        endListeners.add(listener);
    }

    <T> void start(Function<Progress, T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
        startShowing((progress, window) -> work.apply(progress), then, otherwise);
    }

    /** Starts work that also gets a way to the window's thread, which leads nowhere once the work has been replaced. */
    <T> void startShowing(BiFunction<Progress, Executor, T> work, Consumer<T> then, Consumer<Throwable> otherwise) {
        stop();
        long number = started;
        Executor ifCurrent = action -> windowThread.execute(() -> {
            if (number == started && !closed) {
                action.run();
            }
        });
        Progress progress = Progress.throttled(
                PROGRESS_NANOS,
                true,
                (words, share) -> ifCurrent.execute(() -> activity.set(Optional.of(new Activity(words, share)))));
        activity.set(Optional.of(new Activity("Starting", Progress.UNKNOWN)));
        background.replace(() -> {
            try {
                T outcome = work.apply(progress, ifCurrent);
                ifCurrent.execute(() -> end(() -> then.accept(outcome)));
            } catch (RuntimeException | Error e) {
                ifCurrent.execute(() -> end(() -> otherwise.accept(e)));
            }
        });
    }

    void stop() {
        background.cancel();
        started++;
        end(() -> {});
    }

    @Override
    public void close() {
        closed = true;
        background.close();
    }

    private void end(Runnable then) {
        endListeners.forEach(Runnable::run);
        activity.set(Optional.empty());
        then.run();
    }
}
