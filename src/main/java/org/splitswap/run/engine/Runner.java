package org.splitswap.run.engine;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.tasks.TaskPlan;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Snapshot;
import org.splitswap.runtime.device.model.ModelDevice;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.OwnKernelResult;
import org.splitswap.runtime.pipeline.RingState;
import org.splitswap.runtime.pipeline.loop.RingPlan;
import org.splitswap.runtime.pipeline.map.Sample;
import org.splitswap.runtime.sched.GraphState;

/** Runs a scenario and records it. Interrupting the calling thread cancels. */
public final class Runner {
    private final Devices devices;

    public Runner(Devices devices) {
        this.devices = devices;
    }

    /** Runs at full speed, to the end. */
    public Run run(Scenario scenario, DeviceChoice choice, Progress progress) {
        if (scenario.launch().isPresent()) {
            return TracedLaunch.run(scenario, devices, choice, progress);
        }
        return scenario.snapshot()
                .map(snapshot -> asRecorded(scenario, snapshot))
                .orElseGet(() -> record(scenario, choice, Optional.empty(), progress));
    }

    /** A snapshot has happened already, so it needs no device. */
    private static Run asRecorded(Scenario scenario, Snapshot snapshot) {
        RunState start = new RunState(snapshot.start(), RingState.of(0), GraphState.pending(0));
        return Run.of(
                scenario,
                ModelDevice.BACKEND.info(),
                Trace.of(start, snapshot.entries(), RunState::apply),
                Optional.empty(),
                Optional.empty(),
                scenario.notes());
    }

    /** Runs a pipeline, with no steps and no fault, until it is paused, and returns its last seconds. */
    public Run runLive(Scenario scenario, DeviceChoice choice, Live live, Progress progress) {
        return record(
                scenario.withSteps(List.of()).withRing(ring -> ring.fault = Fault.NONE),
                choice,
                Optional.of(live),
                progress);
    }

    private Run record(Scenario scenario, DeviceChoice choice, Optional<Live> live, Progress progress) {
        List<String> notes = new CopyOnWriteArrayList<>(scenario.notes()); // a glimpse reads them on another thread
        Requirements requirements = Requirements.load(
                scenario,
                spec -> Requirements.checked(spec.load(progress, notes::add), scenario, live.isPresent(), progress));
        if (live.isPresent() && !requirements.ring().orElseThrow().draws()) {
            throw new BadInputException("This loop draws no frame, so there is nothing to watch live.");
        }
        Optional<Sample> sample = requirements
                .ring()
                .map(plan -> new Sample(plan.workload(), plan.settings().readback()));
        Function<RawRun, Run> toRun = raw -> Run.of(
                        scenario,
                        raw.device(),
                        raw.trace(),
                        requirements
                                .ring()
                                .map(RingPlan::workload)
                                .map(workload -> new MapResult(
                                        workload,
                                        workload.points().count(),
                                        sample.orElseThrow(),
                                        raw.frames(),
                                        raw.kernels(),
                                        raw.device(),
                                        raw.kernelTimes()
                                                .map(times -> OwnKernelResult.of(
                                                        workload,
                                                        workload.points().count(),
                                                        scenario.ring().orElseThrow(),
                                                        times)))),
                        requirements.tasks().map(TaskPlan::graph),
                        Stream.concat(notes.stream(), raw.notes().stream()).toList())
                .withLoop(raw.loop());

        progress.report("Opening the device", Progress.UNKNOWN);
        Run run;
        try {
            run = toRun.apply(devices.use(
                    choice,
                    requirements::obstacle,
                    notes::add,
                    new ScenarioJob(requirements, live.map(watched -> watched.watcher(toRun))),
                    progress));
        } catch (BadInputException e) {
            throw e.placedAt(scenario.source(), 0);
        }
        run.map().ifPresent(map -> {
            progress.report("Checking the labels", Progress.UNKNOWN);
            map.check();
        });
        return Advisor.advise(run);
    }
}
