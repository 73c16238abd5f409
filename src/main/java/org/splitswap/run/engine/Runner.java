package org.splitswap.run.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.engine.tasks.TaskPlan;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingPlan;

/** Runs a scenario and records it. The calling thread is the coordinator; interrupting it cancels. */
public final class Runner {
    private final Devices devices;

    public Runner(Devices devices) {
        this.devices = devices;
    }

    /** Runs at full speed, to the end. */
    public Run run(Scenario scenario, DeviceChoice choice, Progress progress) {
        return record(scenario, choice, progress, (execution, device) -> execution.complete(progress));
    }

    /** Runs a pipeline, with no steps and no fault, until it is paused, and returns its last seconds. */
    public Run runLive(Scenario scenario, DeviceChoice choice, Live live, Progress progress) {
        Scenario endless = scenario.withSteps(List.of()).withRing(ring -> ring.fault = Fault.NONE);
        return record(endless, choice, progress, (execution, device) -> live.run(execution, device.info(), progress));
    }

    private Run record(
            Scenario scenario, DeviceChoice choice, Progress progress, BiFunction<Execution, Device, Run> how) {
        List<String> notes = new ArrayList<>(scenario.notes());
        Requirements requirements = new Requirements(
                scenario,
                scenario.pipeline()
                        .map(pipeline -> new RingPlan(pipeline.workload().load(progress, notes::add), pipeline.ring())),
                scenario.tasks().map(tasks -> TaskPlan.load(tasks, progress, notes::add)));
        progress.report("Opening the device", Progress.UNKNOWN);
        try {
            return Advisor.advise(devices.use(
                    choice,
                    requirements::obstacle,
                    notes::add,
                    device -> how.apply(new Execution(requirements, device, notes), device)));
        } catch (BadInputException e) {
            throw e.placedAt(scenario.source(), 0);
        }
    }
}
