package org.splitswap.ui.shell;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.perf.LongRuns;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.memory.PoolGeometry;
import org.splitswap.ui.Home;
import org.splitswap.ui.guide.Guide;
import org.splitswap.ui.model.Models;
import org.splitswap.ui.model.Playback;
import org.splitswap.ui.model.Workbench;
import org.splitswap.ui.panel.ZoomPanel;

/** Frames a second in the real window, while it zooms and pans through a run of a million events. It needs a display. */
public final class WindowSpeed {
    private static final int SECONDS = 8;

    private WindowSpeed() {}

    public static void main(String[] arguments) throws InterruptedException {
        Desktop.start();
        for (LongRuns kind : List.of(LongRuns.PIPELINE, LongRuns.POOL, LongRuns.TASKS)) {
            Scenario scenario = kind.scenario(1_000_000);
            CountDownLatch done = new CountDownLatch(1);
            try (Workbench workbench =
                    new Workbench(scenario, Runs.NO_OPENCL, DeviceChoice.MODEL, Platform::runLater)) {
                Platform.runLater(() -> {
                    Stage stage = new Stage();
                    new MainWindow(stage, Guide.of(Models.of(workbench, new Home(Optional.empty(), warning -> {}))))
                            .complete();
                    stage.show();
                    stage.setOnHidden(event -> done.countDown());
                    workbench.start(
                            () -> new RunSource.ToRun(scenario),
                            Optional.of(run -> run.trace().size() / 2),
                            failure -> sweep(kind, stage, workbench.playback()));
                });
                done.await();
            }
        }
        Platform.exit();
    }

    /** From the whole run in to a hundred-thousandth of it and out again, twice. The first time warms up. */
    private static void sweep(LongRuns kind, Stage stage, Playback playback) {
        Run run = playback.run().orElseThrow();
        Range whole = kind == LongRuns.POOL
                ? PoolGeometry.whole(run.layout())
                : new Range(0, run.timeline().endNanos());
        long start = System.nanoTime();
        int[] framesInSecond = new int[2 * SECONDS];
        new AnimationTimer() {
            @Override
            public void handle(long pulse) {
                double seconds = (double) (System.nanoTime() - start) / Times.SECOND;
                if (seconds >= framesInSecond.length) {
                    IntSummaryStatistics rates =
                            IntStream.of(framesInSecond).skip(SECONDS).summaryStatistics();
                    System.out.printf(
                            Locale.ROOT,
                            "%s, %s: %.0f frames a second, and %d in the worst second%n",
                            kind,
                            Counts.of(run.trace().size(), "event"),
                            rates.getAverage(),
                            rates.getMin());
                    stop();
                    stage.close();
                } else if (stage.getScene().lookup(kind == LongRuns.POOL ? "#pool" : "#timeline")
                        instanceof ZoomPanel panel) {
                    framesInSecond[(int) seconds]++;
                    double depth = 1 - Math.abs(2 * (seconds % SECONDS) / SECONDS - 1);
                    panel.change(axis -> whole.zoomed(Math.pow(1e-5, depth), whole.length() * (0.1 + 0.01 * seconds)));
                }
            }
        }.start();
    }
}
