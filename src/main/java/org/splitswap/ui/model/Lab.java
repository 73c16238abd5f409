package org.splitswap.ui.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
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
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.paper.Comparison;
import org.splitswap.show.narrate.Comparisons;

/** Experiments on a pipeline: changing how it runs, comparing runs, and running it live. */
public final class Lab {
    private final Workbench workbench;
    private final ScenarioEdits edits;
    private final ReadOnlyObjectWrapper<Optional<Comparison>> comparison =
            new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Live>> live = new ReadOnlyObjectWrapper<>(Optional.empty());
    private Optional<Run> pinned = Optional.empty();

    public Lab(Workbench workbench) {
        this.workbench = workbench;
        edits = new ScenarioEdits(workbench);
        workbench.playback().onRun(run -> {
            // A comparison would hide all that a pool-only run has.
            if (run.scenario().isPoolOnly()) {
                pinned = Optional.empty();
            }
            show(pinned.map(first -> List.of(first, run)).orElse(List.of()), "");
        });
        // Whatever ends the work in the background, or replaces it, also ends a live run.
        workbench.onWorkEnded(() -> live.set(Optional.empty()));
    }

    public ReadOnlyObjectProperty<Optional<Comparison>> comparison() {
        return comparison.getReadOnlyProperty();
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
        edits.setRing(ring -> ring.intervalNanos = nanos, ring -> Optional.empty());
    }

    public void setWhenBusy(RingSettings.WhenBusy rule) {
        edits.setRing(
                ring -> ring.whenBusy = rule,
                ring -> ring.intervalNanos().isEmpty() && ring.fault() == Fault.NONE
                        ? Optional.of(
                                "With no interval a frame is asked for only when a set is free, so none is ever skipped.")
                        : Optional.empty());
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
            workbench.notices().tell("Only a pipeline or a task graph can be pinned.");
        }
        show(pinned.stream().toList(), "Pinned. Now change something.");
    }

    public void stopComparing() {
        pinned = Optional.empty();
        show(List.of(), "");
    }

    public void compareSets() {
        Scenario scenario = workbench.scenario();
        DeviceChoice device = workbench.device().orModel();
        ifPipeline(() -> workbench.runAside(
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
        Scenario other = measured.get().scenario().withRing(ring -> ring.sets = sets == 1 ? 2 : 1);
        DeviceChoice device = workbench.device().orModel();
        workbench.runAside(
                (runner, progress) -> List.of(
                        measured.get(),
                        runner.run(other.withRing(ring -> ring.stageTimes = fitted), DeviceChoice.MODEL, progress),
                        runner.run(other, device, progress)),
                runs -> show(runs, Comparisons.fit(sets, runs.get(1), runs.get(2))),
                failure -> {});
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

    private Optional<StageTimes> stages() {
        return workbench.playback().run().flatMap(run -> run.timeline().stats()).map(FrameStats::stages);
    }

    private void ifPipeline(Runnable action) {
        if (workbench.scenario().pipeline().isPresent()) {
            action.run();
        } else {
            workbench.notices().tell("That needs a scenario with a pipeline.");
        }
    }

    private void show(List<Run> runs, String remark) {
        comparison.set(runs.isEmpty() ? Optional.empty() : Optional.of(Comparison.of(runs, remark, Palette.LIGHT)));
    }
}
