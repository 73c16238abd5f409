package org.splitswap.run.engine.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.run.engine.ClusterJob;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Live;
import org.splitswap.run.engine.Runner;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.sched.GraphEvent;

@Tag("slow")
class WorkerTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Scenario SHORT = Runs.scenario("pipeline: {points: 2000, frames: 3}");
    private static final Scenario ENDLESS = Runs.scenario("pipeline: {points: 2000000, frames: 100000}");

    @TempDir
    Path folder;

    private final Worker worker = new Worker(Map.of(), PATIENCE);
    private final Devices devices = new Devices(worker);
    private final Runner runner = new Runner(devices);

    @AfterEach
    void closingLeavesNoProcess() {
        worker.close();
        assertThat(worker.processes()).isEmpty();
    }

    @Test
    void theModelNeverStartsIt() {
        devices.prepare(DeviceChoice.MODEL);
        assertThat(runner.run(SHORT, DeviceChoice.MODEL, Progress.NONE).device().isMeasured())
                .isFalse();
        assertThat(worker.processes()).isEmpty();
    }

    @Test
    void oneWarmWorkerGivesWhatThisProcessWouldForEveryKindOfJob() throws IOException {
        Path points = Files.writeString(folder.resolve("towns.csv"), "x,y\n1,1\n2,1\n7,1\n");
        Path map = Files.writeString(folder.resolve("map.geojson"), """
            {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"name": "Åsen"},
             "geometry": {"type": "Polygon", "coordinates": [[[0,0],[8,0],[0,4],[0,0]]]}}]}""");
        String own = "points: '%s', polygons: '%s'".formatted(points, map);
        List<ProcessHandle> first = List.of();
        for (String yaml : List.of(
                "{pool: {size: 1M, min-block: 4K}, steps: [alloc A 100K, alloc B 2M, realloc A 300K, free B, defrag]}",
                "pipeline: {%s, frames: 4, sets: 1}".formatted(own),
                "pipeline: {points: 300, polygons: '%s', kernel: grid, frames: 2, sets: 1, readback: false}"
                        .formatted(map),
                "tasks: [{name: a, device: gpu, cluster: {%s}}, {name: b, device: cpu, cluster: {points: 50}, after: a}]"
                        .formatted(own))) {
            Run there = runner.run(Runs.scenario(yaml), real(), Progress.NONE);
            Run here = Runs.on(TestDevices.OPENCL, yaml);
            assertThat(there.device().name()).isEqualTo(here.device().name());
            assertThat(Runs.events(there, PoolEvent.class))
                    .as(yaml)
                    .isNotEmpty()
                    .isEqualTo(Runs.events(here, PoolEvent.class));
            assertThat(Runs.events(there, GraphEvent.Done.class)).isEqualTo(Runs.events(here, GraphEvent.Done.class));
            assertThat(there.advice()).isEqualTo(here.advice());
            assertThat(there.notes()).isEqualTo(here.notes());
            assertThat(there.map().map(result -> List.copyOf(result.frames())))
                    .isEqualTo(here.map().map(result -> List.copyOf(result.frames())));
            assertThat(there.map().map(MapResult::kernels).map(List::size))
                    .isEqualTo(here.map().map(MapResult::kernels).map(List::size));
            assertThat(there.map().map(MapResult::checkedLabels))
                    .isEqualTo(here.map().map(MapResult::checkedLabels));
            first = first.isEmpty() ? worker.processes() : first;
        }
        ClusterJob labelled = ClusterJob.run(
                WorkloadSpec.DEFAULT
                        .withPoints(new WorkloadSpec.FromFile(points))
                        .withPolygons(Optional.of(map)),
                devices,
                real(),
                Progress.NONE,
                note -> {});
        assertThat(labelled.result().labels().array()).containsExactly(0, 0, Atlas.OUTSIDE);
        assertThatThrownBy(() -> runner.run(
                        Runs.scenario(
                                "{pool: {size: 1M}, steps: [reserve r 4K], tasks: [{name: a, memory: r, cluster: {points: 9}}]}"),
                        real(),
                        Progress.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("test.yaml: a needs the reserved block r");
        assertThat(worker.processes()).hasSize(1).isEqualTo(first);
    }

    @Test
    void aLiveRunIsSteeredAndWatchedFromHere() throws Exception {
        Live live = new Live();
        DeviceChoice device = real();
        CompletableFuture<Run> paused = CompletableFuture.supplyAsync(() ->
                runner.runLive(Runs.scenario("pipeline: {points: 500, pan: false}"), device, live, Progress.NONE));
        live.panBy(3, 4);
        while (!paused.isDone()
                && live.takeGlimpse()
                        .flatMap(WorkerTest::shownPan)
                        .filter(new Pan(3, 4)::equals)
                        .isEmpty()) {
            Thread.sleep(20);
        }
        live.pause();
        assertThat(shownPan(paused.get())).contains(new Pan(3, 4));
        assertThat(paused.get().device().isMeasured()).isTrue();
        assertThat(paused.get().map().orElseThrow().checkedLabels()).isPositive();
        assertThat(paused.get().map().orElseThrow().wrongLabels()).isZero();
    }

    @Test
    void aCancelKillsItAndWarmsAnotherUnasked() {
        DeviceChoice device = real();
        List<ProcessHandle> cancelled = new ArrayList<>();
        assertThatThrownBy(() -> runner.run(ENDLESS, device, inMidRun(() -> {
                    cancelled.addAll(worker.processes());
                    Thread.currentThread().interrupt();
                })))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        cancelled.get(0).onExit().join();
        while (worker.processes().isEmpty()) {
            LockSupport.parkNanos(Times.MILLISECOND);
        }
        List<ProcessHandle> warmed = worker.processes();
        assertThat(runner.run(SHORT, device, Progress.NONE).device().isMeasured())
                .isTrue();
        assertThat(worker.processes()).isEqualTo(warmed);
    }

    @Test
    void withAutoAKilledWorkerLeavesTheModelAndTheNextRunIsMeasuredAgain() {
        real();
        AtomicBoolean once = new AtomicBoolean();
        Run run = runner.run(
                Runs.scenario("tasks: [{name: a, time: 1ms}, {name: b, time: 5s, after: a}]"),
                DeviceChoice.AUTO,
                (activity, share) -> {
                    if (share > 0 && !once.getAndSet(true)) {
                        worker.processes().forEach(ProcessHandle::destroyForcibly);
                    }
                });
        assertThat(run.device().isMeasured()).isFalse();
        assertThat(run.notes())
                .singleElement()
                .asString()
                .contains("stopped in mid-run")
                .endsWith("so this run is modelled.");
        assertThat(runner.run(SHORT, DeviceChoice.AUTO, Progress.NONE).device().isMeasured())
                .isTrue();
    }

    @Test
    void aWorkerThatDiedWhileIdleIsReplacedWithNoWord() {
        DeviceChoice device = real();
        devices.prepare(device);
        worker.processes().get(0).destroyForcibly();
        while (!worker.processes().isEmpty()) {
            LockSupport.parkNanos(Times.MILLISECOND);
        }
        assertThat(runner.run(SHORT, device, Progress.NONE).notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "CRASHES, 120, crashed while it was loading",
        "ABORTS, 120, crashed while it was loading",
        "HANGS, 5, did not load within 5 s"
    })
    void aDriverThatFailsOnLoadingLeavesTheModel(BrokenDriver driver, int patienceSeconds, String words)
            throws Exception {
        try (Worker broken = new Worker(driver.installIn(folder), Duration.ofSeconds(patienceSeconds))) {
            Runner onBroken = new Runner(new Devices(broken));
            assertThat(onBroken.run(SHORT, DeviceChoice.AUTO, Progress.NONE).notes())
                    .containsExactly("An OpenCL driver " + words + ", so this run is modelled.");
            assertThatThrownBy(() -> onBroken.run(SHORT, DeviceChoice.parse("gpu"), Progress.NONE))
                    .isInstanceOf(DeviceException.class)
                    .hasMessage("An OpenCL driver " + words + ".");
        }
    }

    @Test
    void theWaitForADriverThatHangsCanBeCancelled() throws Exception {
        try (Worker broken = new Worker(BrokenDriver.HANGS.installIn(folder), Duration.ofHours(1))) {
            FutureTask<Run> run = new FutureTask<>(
                    () -> new Runner(new Devices(broken)).run(SHORT, DeviceChoice.AUTO, Progress.NONE));
            Thread coordinator = new Thread(run);
            coordinator.start();
            while (broken.processes().isEmpty()) {
                Thread.sleep(5);
            }
            coordinator.interrupt();
            assertThatThrownBy(run::get).hasCauseInstanceOf(CancellationException.class);
        }
    }

    private static DeviceChoice real() {
        return DeviceChoice.parse(TestDevices.OPENCL.option());
    }

    /** Acts once some of the work is done. */
    private static Progress inMidRun(Runnable action) {
        return (activity, share) -> {
            if (share > 0) {
                action.run();
            }
        };
    }

    private static Optional<Pan> shownPan(Run run) {
        return run.end()
                .ring()
                .shown()
                .map(shown -> run.map().orElseThrow().frame(shown.frame()).pan());
    }
}
