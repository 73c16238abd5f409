package org.splitswap.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.device.Device;
import org.splitswap.pipeline.FrameResult;
import org.splitswap.pipeline.Pipeline;
import org.splitswap.pipeline.RingState;
import org.splitswap.pool.PoolLayout;
import org.splitswap.pool.PoolState;
import org.splitswap.scenario.Scenario;
import org.splitswap.scenario.Script;
import org.splitswap.sched.DeviceMemory;
import org.splitswap.sched.GraphState;
import org.splitswap.sched.Logbook;
import org.splitswap.trace.Recorder;
import org.splitswap.trace.Trace;

/** Runs a scenario at full speed and records it. The calling thread is the coordinator; interrupting it cancels. */
public final class Runner {
    private final Devices devices;

    public Runner(Devices devices) {
        this.devices = devices;
    }

    public Run run(Scenario scenario, DeviceChoice choice, Progress progress) {
        List<String> notes = new ArrayList<>();
        Needs needs = new Needs(
                scenario,
                scenario.pipeline().map(pipeline -> pipeline.workload().load(progress, notes::add)),
                scenario.tasks().map(tasks -> TaskPlan.load(tasks, progress, notes::add)));
        progress.report("Opening the device", Progress.UNKNOWN);
        try {
            return devices.use(choice, needs::obstacle, notes::add, device -> record(needs, device, progress, notes));
        } catch (BadInputException e) {
            throw BadInputException.at(scenario.source(), 0, e.reason());
        }
    }

    private static Run record(Needs needs, Device device, Progress progress, List<String> notes) {
        Scenario scenario = needs.scenario();
        PoolLayout layout = needs.layout(device.info());
        Recorder<RunState> recorder = new Recorder<>(
                new RunState(
                        PoolState.empty(layout),
                        RingState.of(needs.sets()),
                        GraphState.pending(
                                needs.tasks().map(plan -> plan.graph().size()).orElse(0))),
                RunState::apply);
        Logbook log = new Logbook(recorder);
        DeviceMemory memory =
                new DeviceMemory(layout, scenario.pool().autoDefrag(), scenario.statesItsTimes(), device, log);

        Script script = new Script(memory.keeper(), log::record);
        for (int step = 0; step < scenario.steps().size(); step++) {
            progress.report(
                    "Running the steps", (double) step / scenario.steps().size());
            log.newStep();
            script.perform(scenario.steps().get(step));
        }
        Optional<MapRecord> map = needs.workload().map(workload -> {
            List<FrameResult> frames = new Pipeline(
                            device,
                            memory,
                            log,
                            workload,
                            scenario.pipeline().orElseThrow().ring())
                    .run(progress);
            progress.report("Checking the labels", Progress.UNKNOWN);
            return new MapRecord(workload, frames, !device.info().isMeasured());
        });
        needs.tasks().ifPresent(plan -> plan.run(device, memory, log, progress));

        Trace<RunState> trace = recorder.seal();
        Timeline timeline = Timeline.of(
                trace,
                scenario.tasks().map(tasks -> tasks.scheduler().laneNames()).orElse(List.of()));
        return new Run(
                scenario,
                device.info(),
                trace,
                timeline,
                PoolHistory.of(trace),
                Advisor.advise(scenario, trace),
                scenario.nameOrder(),
                map,
                needs.tasks().map(plan -> new TaskRecord(plan, timeline)),
                List.copyOf(notes));
    }
}
