package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.RunSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.device.model.ModelDevice;

@Timeout(120)
class PreviewTest {
    private static final String PIPELINE = "pipeline: {points: 50, frames: 4}";
    private static final DeviceInfo CARD = new DeviceInfo("Card", DeviceInfo.Kind.GPU, Sizes.G, Sizes.G, 1);

    private final BlockingQueue<Runnable> windowThread = new LinkedBlockingQueue<>();
    private final CountDownLatch painted = new CountDownLatch(1);
    private final AtomicInteger jobs = new AtomicInteger();
    private final List<Run> shown = new ArrayList<>();

    /** A card that leaves its jobs to the model, and counts them. */
    private final Hardware hardware = new Hardware() {
        @Override
        public Inventory search() {
            return new Inventory(List.of(new Backend(CARD, ModelDevice.BACKEND::open).listing()), List.of(), false);
        }

        @Override
        public <T> T perform(int device, DeviceJob<T> job, Progress progress) {
            jobs.incrementAndGet();
            return job.runOn(ModelDevice.BACKEND, progress);
        }
    };

    private final Workbench workbench =
            new Workbench(Runs.scenario(PIPELINE), new Devices(hardware), DeviceChoice.AUTO, windowThread::add);
    private final Playback playback = workbench.playback();

    @AfterEach
    void close() {
        workbench.close();
    }

    @Test
    void theDevicesRunTakesThePlaceOfTheModelsAtTheSameStep() throws InterruptedException {
        start(PIPELINE);
        until(() -> !shown.isEmpty());
        assertThat(shown.get(0).badge()).contains("modelled");
        assertThat(workbench.notices().current().get().orElseThrow().text()).startsWith("These times are modelled.");
        assertThat(workbench.activity().get()).isPresent();
        assertThat(jobs).hasValue(0);

        playback.jumpTo(shown.get(0).trace().endOfStep(9));
        playback.togglePlay();
        finish();
        assertThat(jobs).hasValue(1);
        assertThat(shown).hasSize(2);
        assertThat(playback.cursor().get()).isEqualTo(shown.get(1).trace().endOfStep(9));
        assertThat(playback.playing().get()).isTrue();
        assertThat(workbench.notices().current().get()).isEmpty();
        assertThat(workbench.canUndo().get()).isFalse();

        workbench.rerun();
        finish();
        assertThat(shown).as("only an empty window gets a preview").hasSize(3);
    }

    @Test
    void aPoolKeepsItsVeryEventAndNeedsNoNotice() throws InterruptedException {
        start("{pool: {size: 1M, min-block: 64K}, steps: [alloc A 100K, free A]}");
        until(() -> !shown.isEmpty());
        assertThat(workbench.notices().current().get()).isEmpty();

        playback.jumpTo(2);
        finish();
        assertThat(shown).hasSize(2);
        assertThat(playback.cursor().get()).isEqualTo(2);
    }

    @Test
    void cancellingLeavesTheModelsRun() throws InterruptedException {
        start(PIPELINE);
        until(() -> !shown.isEmpty());
        workbench.cancel();
        finish();
        assertThat(playback.run()).containsSame(shown.get(0));
        assertThat(jobs).hasValue(0);
    }

    @Test
    void aLongRunIsMadeOnlyOnce() throws InterruptedException {
        start("pipeline: {points: 50, frames: 201}");
        finish();
        assertThat(shown).hasSize(1);
        assertThat(jobs).hasValue(1);
    }

    private void start(String yaml) {
        playback.onRun(shown::add);
        workbench.preview().enable(painted);
        workbench.start(() -> new RunSource.ToRun(Runs.scenario(yaml)), Optional.empty(), failure -> {});
    }

    private void finish() throws InterruptedException {
        painted.countDown();
        until(() -> workbench.activity().get().isEmpty());
    }

    private void until(BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            windowThread.take().run();
        }
    }
}
