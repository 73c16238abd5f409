package org.splitswap.ui.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.splitswap.base.trace.Span;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.Live;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Marks;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.result.Timeline;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.pipeline.DisplaySettings;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.code.LoopSetting;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.paper.Comparison;
import org.splitswap.show.narrate.Comparisons;
import org.splitswap.ui.ProgramKind;

/** Experiments on a pipeline: changing how it runs, comparing runs, and running it live. */
public final class Lab {
    private final Workbench workbench;
    private final ScenarioEdits edits;
    private final ReadOnlyObjectWrapper<Optional<Comparison>> comparison =
            new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Live>> live = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final PoolLab pools;
    private Optional<Run> pinned = Optional.empty();

    /** Whether the comparison is the one that came with an edit of the loop, and that the user did not ask for. */
    private boolean comparingEdit;

    public Lab(Workbench workbench) {
        this.workbench = workbench;
        edits = new ScenarioEdits(workbench);
        pools = new PoolLab(workbench);
        workbench.playback().onRun(run -> {
            // A comparison would hide all that a pool-only run or a launch has.
            if (run.scenario().isPoolOnly() || run.launch().isPresent()) {
                pinned = Optional.empty();
            }
            // Running an edit once more leaves the run before it in place.
            comparison
                    .get()
                    .map(Comparison::runs)
                    .filter(runs -> comparingEdit && runs.get(1).scenario().equals(run.scenario()))
                    .ifPresentOrElse(
                            runs -> showEdit(runs.get(0), run),
                            () -> show(pinned.map(first -> List.of(first, run)).orElse(List.of()), ""));
        });
        // Whatever ends the work in the background, or replaces it, also ends a live run.
        workbench.onWorkEnded(() -> live.set(Optional.empty()));
    }

    public ReadOnlyObjectProperty<Optional<Comparison>> comparison() {
        return comparison.getReadOnlyProperty();
    }

    public PoolLab pools() {
        return pools;
    }

    public ReadOnlyObjectProperty<Optional<Live>> live() {
        return live.getReadOnlyProperty();
    }

    public void setBuffers(RingSettings.Buffers buffers) {
        if (workbench.scenario().fault() == Fault.NO_BACKPRESSURE) {
            edits.setRing(
                    ring -> ring.buffers = buffers,
                    ring -> Optional.of(
                            "With no backpressure each frame takes new buffers from the pool, whatever is chosen here."));
        } else {
            edits.setCost("Where the buffers come from", scenario -> scenario.withRing(ring -> ring.buffers = buffers));
        }
    }

    public void setPinned(boolean isPinned) {
        edits.setCost("The kind of staging", scenario -> scenario.withRing(ring -> ring.pinned = isPinned));
    }

    public void setReadback(boolean labels) {
        edits.setCost("What is read back", scenario -> scenario.withRing(ring -> ring.readback = labels));
    }

    public void setInterval(OptionalLong nanos) {
        edits.setRing(
                ring -> ring.intervalNanos = nanos,
                ring -> nanos.isEmpty() || LoopSetting.INTERVAL.matters(ring)
                        ? Optional.empty()
                        : Optional.of("This program never calls next_tick, so the interval changes nothing."));
    }

    public void setWhenBusy(RingSettings.WhenBusy rule) {
        edits.setRing(
                ring -> ring.whenBusy = rule,
                ring -> ring.intervalNanos().isEmpty() && ring.fault() == Fault.NONE
                        ? Optional.of(
                                "With no interval a frame is asked for only when a set is free, so none is ever skipped.")
                        : Optional.empty());
    }

    public void setChunks(int chunks) {
        edits.setRing(ring -> ring.chunks = chunks, ring -> Optional.empty());
    }

    public void setUpload(RingSettings.Upload upload) {
        edits.setRing(ring -> ring.upload = upload, ring -> Optional.empty());
    }

    public void setCopyEngines(int engines) {
        edits.setRing(ring -> ring.copyEngines = engines, ring -> Optional.empty());
    }

    /** Gives the pipeline a display that refreshes so often a second, or takes its display away. */
    public void setRefresh(Optional<Double> hertz) {
        setDisplay(old -> hertz.map(
                rate -> new DisplaySettings(rate, old.map(DisplaySettings::mode).orElse(DisplaySettings.Mode.FIFO))));
    }

    public void setDisplayMode(DisplaySettings.Mode mode) {
        setDisplay(old -> old.map(display -> new DisplaySettings(display.hertz(), mode)));
    }

    private void setDisplay(UnaryOperator<Optional<DisplaySettings>> change) {
        edits.setRing(
                ring -> ring.display = change.apply(ring.display),
                ring -> ring.display().isEmpty() || LoopSetting.DISPLAY.matters(ring)
                        ? Optional.empty()
                        : Optional.of("This program never calls present, so the display shows nothing."));
    }

    /** How long each stage of a whole frame takes in the run on screen, if that is the model's. */
    public Optional<StageTimes> modelledTimes() {
        return edits.isModelled()
                ? workbench
                        .playback()
                        .run()
                        .flatMap(Run::ring)
                        .flatMap(RingSettings::modelTimes)
                        .or(this::stages)
                : Optional.empty();
    }

    /** Runs a program or, with none, the loop that the other settings choose. */
    public void setProgram(Optional<LoopSource> program) {
        edits.withProgram(program).ifPresent(workbench::run);
    }

    /** Runs a program that the user has typed. A pipeline gets the run on screen beside it, unless another is pinned. */
    void runEdit(ProgramKind kind, String text, Consumer<Optional<Throwable>> then) {
        if (kind == ProgramKind.KERNEL && workbench.scenario().pipeline().isPresent()) {
            edits.setOwnKernel(OwnKernel.ofText(text), then); // a comparison would take the map's place
            return;
        }
        Optional<Run> before = workbench.playback().run();
        workbench.run(
                (kind == ProgramKind.KERNEL
                                ? edits.withKernel(text)
                                : edits.withProgram(Optional.of(new LoopSource.Inline(text))))
                        .orElse(workbench.request()),
                new Arrival(Arrival.atSamePlaceAs(workbench.playback()).cursor(), failure -> {
                    if (failure.isEmpty()
                            && pinned.isEmpty()
                            && before.flatMap(Run::ring).isPresent()) {
                        showEdit(before.get(), workbench.playback().run().orElseThrow());
                    }
                    then.accept(failure);
                }));
    }

    void stopComparingEdit() {
        if (comparingEdit) {
            stopComparing();
        }
    }

    /** A fault brings the textbook's times to the model, so that its symptom shows. That changes more than the fault, so a note says it. */
    public void setFault(Fault fault) {
        Scenario before = workbench.scenario();
        if (fault == Fault.NONE && workbench.original().orElse(before).fault() != Fault.NONE) {
            applyFix();
            return;
        }
        boolean retimed = edits.isModelled()
                && !before.fixesStageTimes()
                && (fault == Fault.NONE) != (before.fault() == Fault.NONE);
        String note = fault == Fault.NONE
                ? "Without a fault, the model takes its stage times from its table of costs again."
                : "So that a fault shows, the model gives it fixed stage times, which the sliders can change.";
        edits.setRing(ring -> ring.fault = fault, ring -> retimed ? Optional.of(note) : Optional.empty());
    }

    /** Fixes one stage's time on the model, and the others at what they are now. */
    public void setStageTime(Stage stage, long nanos) {
        Optional<String> note = workbench.scenario().fixesStageTimes()
                ? Optional.empty()
                : Optional.of("All four stage times are now fixed.");
        workbench
                .scenario()
                .ring()
                .flatMap(RingSettings::stageTimes)
                .or(this::stages)
                .ifPresent(old -> edits.setRing(
                        ring -> ring.stageTimes =
                                Optional.of(StageTimes.of(each -> each == stage ? nanos : old.nanos(each))),
                        ring -> note));
    }

    /** Takes the fault out. A modelled run keeps its times, so that nothing but the fault changes. */
    public void applyFix() {
        Optional<StageTimes> times =
                edits.isModelled() ? workbench.scenario().ring().flatMap(RingSettings::modelTimes) : Optional.empty();
        edits.setRing(
                ring -> {
                    ring.fault = Fault.NONE;
                    ring.stageTimes = times;
                },
                ring -> Optional.empty());
    }

    /** Keeps this run beside each later one. */
    public void pin() {
        pinned = workbench.playback().run().filter(run -> !run.scenario().isPoolOnly());
        if (pinned.isEmpty()) {
            workbench.playback().run().ifPresent(pools::pin);
        }
        show(pinned.stream().toList(), "Pinned. Now change something.");
    }

    /** Shows runs that have already been made. */
    public void compare(List<Run> runs) {
        show(runs, "");
    }

    public void stopComparing() {
        pools.stop();
        pinned = Optional.empty();
        show(List.of(), "");
    }

    public void compareSets() {
        Scenario scenario = workbench.scenario();
        DeviceChoice device = workbench.device().orModel();
        ifSetsMatter(() -> workbench.runAside(
                (runner, progress) -> IntStream.rangeClosed(1, 3)
                        .mapToObj(sets -> runner.run(scenario.withRing(ring -> ring.sets = sets), device, progress))
                        .toList(),
                runs -> show(runs, ""),
                failure -> {}));
    }

    /** Gives the model this run's measured stage times, and tries both it and the device with another number of sets. */
    public void fitModel() {
        Optional<Run> measured =
                workbench.playback().run().filter(run -> run.device().isMeasured());
        if (measured.isEmpty() || stages().isEmpty()) {
            workbench.notices().tell("The model can only be fitted to a pipeline that was measured on a device.");
            return;
        }
        Optional<StageTimes> fitted = stages();
        int sets = measured.get().ring().orElseThrow().sets();
        // A screen keeps its one set for good, so with a display the fewest that work are two.
        int fewest = measured.get().ring().orElseThrow().display().isPresent() ? 2 : 1;
        Scenario other = measured.get().scenario().withRing(ring -> ring.sets = sets == fewest ? fewest + 1 : fewest);
        DeviceChoice device = workbench.device().orModel();
        ifSetsMatter(() -> workbench.runAside(
                (runner, progress) -> List.of(
                        measured.get(),
                        runner.run(other.withRing(ring -> ring.stageTimes = fitted), DeviceChoice.MODEL, progress),
                        runner.run(other, device, progress)),
                runs -> show(runs, Comparisons.fit(sets, runs.get(1), runs.get(2))),
                failure -> {}));
    }

    /** Starts the pipeline running without end or, if it is, pauses it. */
    public void toggleLive() {
        live.get()
                .ifPresentOrElse(
                        Live::pause,
                        () -> ifPipeline(() -> {
                            stopComparing(); // a comparison would hide the map after the pause
                            Live running = new Live();
                            runLive(running);
                            live.set(Optional.of(running));
                        }));
    }

    /** Runs the pipeline until it is paused, and then shows its last seconds, at the last frame. */
    private void runLive(Live running) {
        RunRequest request = workbench.request();
        workbench.runAndShow(
                request,
                (runner, progress) ->
                        runner.runLive(request.scenario(), request.device().orModel(), running, progress),
                run -> {
                    List<Span<FrameStage>> gaps = run.timeline().gaps().spans();
                    String note = "These are the live run's last seconds."
                            + (run.scenario().equals(request.scenario()) ? "" : " It ran with no fault and no steps.");
                    workbench.show(
                            request.withNotes(List.of(note)),
                            new SavedRun(
                                    run,
                                    Marks.NONE,
                                    gaps.isEmpty()
                                            ? run.trace().last()
                                            : gaps.get(gaps.size() - 1).startEvent()));
                });
    }

    /** What a frame's stages take. One that the later frames do without, such as a single upload, takes what it first did. */
    private Optional<StageTimes> stages() {
        return workbench
                .playback()
                .run()
                .map(Run::timeline)
                .flatMap(timeline -> timeline.stats()
                        .map(FrameStats::stages)
                        .map(means -> StageTimes.of(
                                stage -> means.nanos(stage) > 0 ? means.nanos(stage) : inFirstFrame(timeline, stage))));
    }

    private static long inFirstFrame(Timeline timeline, Stage stage) {
        return timeline.lane(stage.lane()).stream()
                .flatMap(lane -> lane.work().spans().stream())
                .filter(span -> span.what() instanceof FrameStage work && work.frame() == 0)
                .mapToLong(Span::nanos)
                .sum();
    }

    private void ifPipeline(Runnable action) {
        if (workbench.scenario().pipeline().isPresent()) {
            action.run();
        } else {
            workbench.notices().tell("That needs a scenario with a pipeline.");
        }
    }

    private void ifSetsMatter(Runnable action) {
        if (workbench.scenario().ring().map(LoopSetting.SETS::matters).orElse(true)) {
            ifPipeline(action);
        } else {
            workbench.notices().tell("This program never uses SETS, so another number of sets would change nothing.");
        }
    }

    private void showEdit(Run before, Run after) {
        List<Run> both = List.of(before, after);
        show(both, "The run before the edit, and under it the new one." + Comparisons.caveats(both));
        comparingEdit = true;
    }

    private void show(List<Run> runs, String remark) {
        if (!runs.isEmpty()) {
            pools.stop();
        }
        comparingEdit = false;
        comparison.set(runs.isEmpty() ? Optional.empty() : Optional.of(Comparison.of(runs, remark, Palette.LIGHT)));
    }
}
