package org.splitswap.run.engine;

import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.base.Progress;
import org.splitswap.run.scenario.WorkloadSpec;
import org.splitswap.runtime.cluster.Clustering;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.pipeline.map.Workload;

/** Labels every point once, on a chosen device, with no pool and no pipeline. */
public record ClusterJob(Workload workload, DeviceInfo device, Clustering result) {
    public static ClusterJob run(
            WorkloadSpec spec, Devices devices, DeviceChoice choice, Progress progress, Consumer<String> notes) {
        return devices.use(
                choice,
                device -> Optional.empty(),
                notes,
                new LabelJob(spec.withKernel(KernelKind.POLYGONS).load(progress, notes)),
                progress);
    }
}
