package org.splitswap.ui.model;

import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.ui.Home;

/** A workbench with no window, whose window thread is the test's own. */
final class WorkbenchDriver implements AutoCloseable {
    private final BlockingQueue<Runnable> windowThread = new LinkedBlockingQueue<>();
    final Workbench workbench;
    final PoolEditor editor;
    final ScenarioEdits edits;
    final Lab lab;

    final Models models;

    WorkbenchDriver(String yaml) {
        this(yaml, Runs.NO_OPENCL);
    }

    WorkbenchDriver(String yaml, Devices devices) {
        this(yaml, devices, new Home(Optional.empty(), warning -> {}));
    }

    WorkbenchDriver(String yaml, Devices devices, Home home) {
        workbench = new Workbench(Runs.scenario(yaml), devices, DeviceChoice.MODEL, windowThread::add);
        editor = new PoolEditor(workbench);
        edits = new ScenarioEdits(workbench);
        models = Models.of(workbench, home);
        lab = models.lab();
        after(() -> workbench.start(() -> new RunSource.ToRun(workbench.scenario()), Optional.empty(), failure -> {}));
    }

    /** Does something, waits for any run that it starts, and returns the run on screen. */
    Run after(Runnable action) {
        action.run();
        waitUntil(() -> workbench.activity().get().isEmpty());
        return workbench.playback().run().orElseThrow();
    }

    void waitUntil(BooleanSupplier done) {
        try {
            while (!done.getAsBoolean()) {
                windowThread.take().run();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    Run open(String yaml) {
        return after(() -> workbench.open(progress -> new RunSource.ToRun(Runs.scenario(yaml)), failure -> {}));
    }

    Notice notice() {
        return workbench.notices().current().get().orElseThrow();
    }

    Run takeOffer() {
        return after(notice().offer().orElseThrow().action());
    }

    @Override
    public void close() {
        workbench.close();
    }
}
