package org.splitswap.ui.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.sched.SchedulerSettings;

/** Changes to the settings of a pipeline or a task graph. Each runs a changed copy of the workbench's scenario. */
public record ScenarioEdits(Workbench workbench) {
    public void setSets(int sets) {
        setRing(ring -> ring.sets = sets, "");
    }

    void setRing(Consumer<RingSettings.Draft> edit, String hiddenByFixedTimes) {
        if (workbench.scenario().pipeline().isPresent()) {
            change(workbench.scenario().withRing(edit), workbench.device(), hiddenByFixedTimes);
        }
    }

    public void setScheduler(UnaryOperator<SchedulerSettings> edit) {
        workbench
                .scenario()
                .tasks()
                .ifPresent(tasks -> change(
                        workbench.scenario().withScheduler(edit.apply(tasks.scheduler())), workbench.device(), ""));
    }

    public void setPoints(int points) {
        setWorkload(
                workload -> workload.withPoints(new WorkloadSpec.Generated(points)),
                "The number of points would change nothing");
    }

    public void setKernel(KernelKind kernel) {
        setWorkload(workload -> workload.withKernel(kernel), "The kernel would change nothing");
    }

    public void setDevice(DeviceChoice device) {
        workbench.pickDevice(device);
        boolean real = !device.equals(DeviceChoice.MODEL) && !device.equals(DeviceChoice.AUTO);
        change(workbench.scenario(), device, real ? "A real device takes its own time" : "");
    }

    /** Goes back to the scenario as it was opened. */
    public void revert() {
        workbench
                .original()
                .ifPresent(scenario -> workbench.run(RunRequest.asOpened(
                        scenario, scenario.fixesStageTimes() ? DeviceChoice.MODEL : workbench.device())));
    }

    private void setWorkload(UnaryOperator<WorkloadSpec> edit, String hiddenByFixedTimes) {
        workbench
                .scenario()
                .pipeline()
                .filter(pipeline -> !edit.apply(pipeline.workload()).equals(pipeline.workload()))
                .ifPresent(pipeline ->
                        change(workbench.scenario().withWorkload(edit), workbench.device(), hiddenByFixedTimes));
    }

    /** Applies a setting. If fixed stage times would hide it, which the last argument says, they are dropped. */
    private void change(Scenario changed, DeviceChoice device, String hiddenByFixedTimes) {
        RunRequest request = workbench.request().on(device);
        if (hiddenByFixedTimes.isEmpty() || !changed.fixesStageTimes()) {
            workbench.run(request.changedTo(changed));
        } else {
            workbench.run(request.changedTo(changed.withRing(ring -> ring.stageTimes = Optional.empty()))
                    .withNotes(List.of(hiddenByFixedTimes + ", so the fixed stage times were dropped.")));
        }
    }
}
