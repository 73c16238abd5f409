package org.splitswap.run;

import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.base.Progress;
import org.splitswap.cluster.Clustering;
import org.splitswap.cluster.Pan;
import org.splitswap.device.DeviceInfo;
import org.splitswap.pipeline.Workload;
import org.splitswap.scenario.WorkloadSpec;

/** Labels every point once, on a chosen device, with no pool and no pipeline. */
public record ClusterJob(Workload workload, DeviceInfo device, Clustering result) {
    public static ClusterJob run(
            WorkloadSpec spec, Devices devices, DeviceChoice choice, Progress progress, Consumer<String> notes) {
        Workload workload = spec.load(progress, notes);
        return devices.use(
                choice,
                device -> Optional.empty(),
                notes,
                device -> new ClusterJob(
                        workload,
                        device.info(),
                        Clustering.of(
                                workload.points(),
                                workload.atlas().bounds(),
                                workload.labeller(),
                                Pan.NONE,
                                device,
                                progress)));
    }
}
