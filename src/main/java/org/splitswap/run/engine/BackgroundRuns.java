package org.splitswap.run.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** One thread for long work, on which newer work cancels older. Each piece has cleaned up before the next starts. */
public final class BackgroundRuns implements AutoCloseable {
    /** How long closing waits for a device to finish its current commands. */
    private static final long CLOSE_SECONDS = 5;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread coordinator = new Thread(work, "splitswap-coordinator");
        coordinator.setDaemon(true);
        return coordinator;
    });
    private Future<?> latest = CompletableFuture.completedFuture(0);

    public void replace(Runnable work) {
        cancel();
        latest = thread.submit(work);
    }

    public void cancel() {
        latest.cancel(true);
    }

    @Override
    public void close() {
        thread.shutdownNow();
        try {
            thread.awaitTermination(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
