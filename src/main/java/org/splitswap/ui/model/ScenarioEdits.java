package org.splitswap.ui.model;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Phrases;
import org.splitswap.base.Times;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.PoolKey;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.run.scenario.launch.KernelSource;
import org.splitswap.run.scenario.launch.LaunchSpec;
import org.splitswap.run.scenario.yaml.LaunchWriter;
import org.splitswap.run.scenario.yaml.PoolReader;
import org.splitswap.runtime.cluster.KernelChoice;
import org.splitswap.runtime.cluster.OwnKernel;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.sched.SchedulerSettings;

/**
 * Changes to the settings of a pool, a pipeline or a task graph. Each runs a copy of the workbench's scenario in which that one
 * setting has changed. Where another setting overrides it, a note says so.
 */
public record ScenarioEdits(Workbench workbench) {
    public void setSets(int sets) {
        setRing(
                ring -> ring.sets = sets,
                ring -> ring.fault() == Fault.NO_BACKPRESSURE
                        ? Optional.of("With no backpressure each frame takes a new set, whatever the number of sets.")
                        : Optional.empty());
    }

    public void setScheduler(UnaryOperator<SchedulerSettings> edit) {
        workbench
                .scenario()
                .tasks()
                .flatMap(tasks -> changedTo(workbench.scenario().withScheduler(edit.apply(tasks.scheduler()))))
                .ifPresent(workbench::run);
    }

    /** Keys that an earlier choice left aside come back where they apply, unless the pool has been edited since. */
    public void setAllocator(AllocatorKind allocator) {
        Scenario scenario = workbench.scenario();
        if (scenario.snapshot().isPresent() || scenario.poolFitted()) {
            if (allocator != scenario.pool().allocator()) {
                changedTo(scenario.withAllocator(allocator)).ifPresent(workbench::run);
            }
            return;
        }
        PoolSpec now = scenario.pool();
        PoolSpec whole = workbench
                .original()
                .map(Scenario::pool)
                .filter(first -> first.withAllocator(now.allocator()).equals(now))
                .orElse(now);
        changedTo(workbench.scenario().withPool(whole.withAllocator(allocator)))
                .ifPresent(request -> workbench.run(
                        request.withNotes(whole.leftAsideBy(allocator).stream().toList())));
    }

    /** Sets a key of the pool to what was typed, or to its default if that is blank. Says whether it was accepted. */
    public boolean setPoolKey(PoolKey key, String typed) {
        Scenario scenario = workbench.scenario();
        Map<PoolKey, String> fields = new EnumMap<>(PoolKey.class);
        fields.putAll(scenario.pool().keys());
        fields.put(key, typed);
        if (key == PoolKey.HOLES && !typed.isBlank()) {
            fields.remove(PoolKey.SIZE);
        }
        try {
            List<String> notes = new ArrayList<>();
            PoolSpec pool = PoolReader.parse(fields, notes::add);
            if (!pool.isSized() && (scenario.isPoolOnly() || !scenario.steps().isEmpty())) {
                throw new BadInputException("steps need a pool with a size, such as 1M");
            }
            changedTo(scenario.withPool(pool)).ifPresent(request -> workbench.run(request.withNotes(notes)));
            return true;
        } catch (BadInputException e) {
            workbench.notices().complain(e);
            return false;
        }
    }

    public void setPoints(int points) {
        setCost(
                "The number of points",
                scenario -> scenario.withWorkload(workload -> workload.withPoints(new WorkloadSpec.Generated(points))));
    }

    public void setKernel(KernelChoice kernel) {
        if (kernel instanceof OwnKernel own) {
            setOwnKernel(own, failure -> {});
        } else {
            setCost("The kernel", scenario -> scenario.withWorkload(workload -> workload.withKernel(kernel)));
        }
    }

    /** The kernel to start from: the scenario's own as it was opened, or else a short one. */
    public OwnKernel firstOwnKernel() {
        return workbench.original().flatMap(Scenario::ownKernel).orElseGet(OwnKernel::template);
    }

    /** Its labels are what the user is after, so the new run stands where the map has some. */
    void setOwnKernel(OwnKernel kernel, Consumer<Optional<Throwable>> then) {
        workbench.run(
                withOwnKernel(kernel).orElse(workbench.request()),
                new Arrival(Arrival.withLabels(workbench.playback()), then));
    }

    private Optional<RunRequest> withOwnKernel(OwnKernel kernel) {
        return ofPipeline(scenario -> scenario.withWorkload(workload -> workload.withKernel(kernel)));
    }

    /** Shows a run that lies inside the one on screen. */
    public void enter(SavedRun inner) {
        workbench.show(RunRequest.asOpened(inner.run().scenario(), workbench.device()), inner);
    }

    /** What brings back the run on screen, as it stands now. */
    public Runnable wayBack() {
        RunRequest request = workbench.request();
        SavedRun left = workbench.playback().snapshot().orElseThrow();
        return () -> {
            workbench.cancel();
            workbench.show(request, left);
        };
    }

    /** The choice holds for whatever is opened later. A real device leaves fixed stage times to the model, and the run says so. */
    public void setDevice(DeviceChoice device) {
        RunRequest request = workbench.request().on(device);
        workbench.runOn(device, request.scenario().fixesStageTimes() ? request.offering(offerToDrop()) : request);
    }

    /** Lets the device, or the model's table of costs, decide how long the stages take. */
    public void dropStageTimes() {
        setRing(ring -> ring.stageTimes = Optional.empty(), ring -> Optional.empty());
    }

    /** Runs another launch in place of this one, and stands at a place in its run or else as far through it as now. */
    public void setLaunch(LaunchSpec launch, Optional<ToIntFunction<Run>> place) {
        withLaunch(launch, launch.completed())
                .ifPresent(request -> workbench.run(
                        request,
                        place.map(at -> new Arrival(saved -> at.applyAsInt(saved.run()), failure -> {}))
                                .orElseGet(() -> Arrival.atSamePlaceAs(workbench.playback()))));
    }

    /** A kernel's text, which must compile. */
    Optional<RunRequest> withKernel(String text) {
        return workbench
                .scenario()
                .launch()
                .flatMap(old -> withLaunch(
                        old, old.withSource(new KernelSource.Inline(text)).completed()));
    }

    /** A note names the arguments that had to be guessed. */
    private Optional<RunRequest> withLaunch(LaunchSpec given, LaunchSpec completed) {
        List<String> guesses = completed.args().entrySet().stream()
                .filter(argument -> !argument.getValue().equals(given.args().get(argument.getKey())))
                .map(argument -> argument.getKey() + ": " + LaunchWriter.text(argument.getValue()))
                .toList();
        return changedTo(workbench.scenario().withLaunch(completed))
                .map(request -> request.withNotes(
                        guesses.isEmpty()
                                ? List.of()
                                : List.of("New parameters need arguments, so they got " + Phrases.and(guesses)
                                        + ". The Launch tab changes them.")));
    }

    /** Goes back to the scenario as it was opened. */
    public void revert() {
        workbench.original().ifPresent(scenario -> workbench.run(RunRequest.asOpened(scenario, workbench.device())));
    }

    /** Changes a setting of the ring, with any note that the new settings call for. */
    void setRing(Consumer<RingSettings.Draft> edit, Function<RingSettings, Optional<String>> note) {
        ofPipeline(scenario -> scenario.withRing(edit))
                .ifPresent(request -> workbench.run(request.withNotes(
                        request.scenario().ring().flatMap(note).stream().toList())));
    }

    /** Changes a setting that governs how long a stage takes, unless the times are fixed. */
    void setCost(String setting, UnaryOperator<Scenario> edit) {
        ofPipeline(edit).ifPresent(request -> {
            if (request.scenario().fixesStageTimes()) {
                workbench.run(request.withNotes(List.of(
                                setting + " changes no time here, because the scenario's stage-times override it."))
                        .offering(offerToDrop()));
            } else if (request.scenario().fault() != Fault.NONE && isModelled()) {
                workbench.run(request.withNotes(List.of(
                        setting + " changes no time here, because the model gives a fault fixed stage times.")));
            } else {
                workbench.run(request);
            }
        });
    }

    /** A program takes the place of a fault, and keeps the tick, the modelled times and the pool that the fault brought. */
    Optional<RunRequest> withProgram(Optional<LoopSource> program) {
        RingSettings old = workbench.scenario().ring().orElse(RingSettings.DEFAULT);
        if (program.isEmpty() || old.fault() == Fault.NONE) {
            return ofPipeline(scenario -> scenario.withRing(ring -> ring.program = program));
        }
        Optional<StageTimes> times = isModelled() ? old.modelTimes() : old.stageTimes();
        OptionalLong tick = isModelled()
                ? old.tickNanos(times.orElseThrow())
                : workbench.playback().run().map(ScenarioEdits::tickOf).orElse(old.intervalNanos());
        // A pool that is left to size itself would grow to hold all that a flooding program takes.
        PoolSpec given = workbench.scenario().pool();
        PoolSpec pool = workbench
                .playback()
                .run()
                .filter(run ->
                        old.fault() == Fault.NO_BACKPRESSURE && given.size().isEmpty())
                .map(run -> given.fixedTo(run.layout()))
                .orElse(given);
        List<String> kept = new ArrayList<>();
        if (!tick.equals(old.intervalNanos())) {
            kept.add("its tick of " + Times.format(tick.orElseThrow()) + " as the interval");
        }
        if (!times.equals(old.stageTimes())) {
            kept.add("its stage times");
        }
        if (!pool.equals(given)) {
            kept.add("its pool's size");
        }
        String note = "The program takes the place of the fault"
                + (kept.isEmpty() ? "." : ", and keeps " + Phrases.and(kept) + ".");
        return ofPipeline(scenario -> scenario.withPool(pool).withRing(ring -> {
                    ring.program = program;
                    ring.fault = Fault.NONE;
                    ring.intervalNanos = tick;
                    ring.stageTimes = times;
                }))
                .map(request -> request.withNotes(List.of(note)));
    }

    /** On a device, a fault's tick follows from the measured stage times. */
    private static OptionalLong tickOf(Run run) {
        return run.ring()
                .orElse(RingSettings.DEFAULT)
                .tickNanos(run.timeline().stats().map(FrameStats::stages).orElse(StageTimes.TEXTBOOK));
    }

    boolean isModelled() {
        return workbench.playback().run().map(run -> !run.device().isMeasured()).orElse(false);
    }

    private Notice.Offer offerToDrop() {
        return new Notice.Offer("Drop the fixed times", this::dropStageTimes);
    }

    private Optional<RunRequest> ofPipeline(UnaryOperator<Scenario> edit) {
        return workbench.scenario().pipeline().flatMap(pipeline -> changedTo(edit.apply(workbench.scenario())));
    }

    /** Choosing what is chosen already is no change, and makes no run. */
    private Optional<RunRequest> changedTo(Scenario changed) {
        return changed.equals(workbench.scenario())
                ? Optional.empty()
                : Optional.of(workbench.request().changedTo(changed));
    }
}
