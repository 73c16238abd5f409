package org.splitswap.run.engine;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.splitswap.base.Progress;
import org.splitswap.runtime.cluster.Clustering;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.pipeline.map.Workload;

/** Labels every point by the polygons kernel, once. */
public record LabelJob(Workload workload) implements DeviceJob<ClusterJob> {
    public static LabelJob read(DataInputStream in) throws IOException {
        return new LabelJob(Wire.readWorkload(in).apply(KernelKind.POLYGONS));
    }

    @Override
    public ClusterJob runOn(Backend backend, Progress progress) {
        try (Device device = backend.open()) {
            return new ClusterJob(
                    workload,
                    device.info(),
                    Clustering.of(
                            workload.points(),
                            workload.atlas().bounds(),
                            workload.labeller(),
                            Pan.NONE,
                            device,
                            progress));
        }
    }

    @Override
    public void write(DataOutputStream out) throws IOException {
        Wire.writeWorkload(workload, out);
    }

    @Override
    public void writeResult(ClusterJob done, DataOutputStream out) throws IOException {
        Wire.writeDevice(done.device(), out);
        Wire.writeInts(done.result().labels(), out);
        Wire.writeInts(done.result().counts(), out);
    }

    @Override
    public ClusterJob readResult(DataInputStream in) throws IOException {
        return new ClusterJob(workload, Wire.readDevice(in), new Clustering(Wire.readInts(in), Wire.readInts(in)));
    }
}
