package org.splitswap.ui.model;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.sched.SchedulerSettings;

/** The settings of a pipeline or a task graph. Turning one runs a changed copy of the workbench's scenario. */
public record ScenarioEdits(Workbench workbench) {
    public void setSets(int sets) {
        setRing(ring -> ring.sets = sets, "");
    }

    void setRing(Consumer<RingSettings.Draft> edit, String hiddenByFixedTimes) {
        if (workbench.scenario().pipeline().isPresent()) {
            workbench.change(workbench.scenario().withRing(edit), workbench.device(), hiddenByFixedTimes);
        }
    }

    public void setScheduler(UnaryOperator<SchedulerSettings> edit) {
        workbench
                .scenario()
                .tasks()
                .ifPresent(tasks -> workbench.change(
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

    private void setWorkload(UnaryOperator<WorkloadSpec> edit, String hiddenByFixedTimes) {
        workbench
                .scenario()
                .pipeline()
                .filter(pipeline -> !edit.apply(pipeline.workload()).equals(pipeline.workload()))
                .ifPresent(pipeline -> workbench.change(
                        workbench.scenario().withWorkload(edit), workbench.device(), hiddenByFixedTimes));
    }
}
