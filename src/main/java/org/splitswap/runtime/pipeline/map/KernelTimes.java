package org.splitswap.runtime.pipeline.map;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.splitswap.runtime.cluster.BufferLayout;
import org.splitswap.runtime.cluster.Clustering;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.device.Timings;

/** How long a user's own kernel takes to label a frame's points, beside two of the bundled ones. None of them counts its labels here. */
public record KernelTimes(long ownNanos, long polygonsNanos, long gridNanos) {
    /** A real device runs each kernel by itself, on the same buffers. The model goes by its table of costs. */
    public static KernelTimes of(Workload workload, Device device) {
        int count = workload.points().count();
        if (!device.info().isMeasured()) {
            return new KernelTimes(
                    workload.labeller().modelNanos(count),
                    CostTable.POLYGONS_POINT.nanosFor(count),
                    CostTable.GRID_POINT.nanosFor(count));
        }
        Labeller polygons = KernelKind.POLYGONS.on(workload.atlas());
        Device.Queue queue = device.newQueue();
        List<Buffer> taken = new ArrayList<>();
        Labeller.Buffers buffers = BufferLayout.of(polygons, count).buffers((offset, bytes) -> {
            taken.add(device.allocate(bytes));
            return taken.get(taken.size() - 1);
        });
        Clustering.uploadIndex(polygons, device, queue, requireNonNull(buffers.index()));
        Staging points = device.pin(count * Labeller.POINT_BYTES);
        workload.points().writeLocal(workload.atlas().bounds(), points.memory().asFloatBuffer());
        device.runNow(queue, List.of(new Command.Upload(points, buffers.points())));
        points.release();
        ToLongFunction<Labeller> time = labeller -> Timings.warmMedian(() -> device.runNow(
                                queue,
                                labeller.commands(buffers, count, Pan.NONE).subList(0, 1))
                        .nanos())
                .nanos();
        // The user's goes last, since it may spoil the buffers.
        long polygonsNanos = time.applyAsLong(polygons);
        long gridNanos = time.applyAsLong(KernelKind.GRID.on(workload.atlas()));
        long ownNanos = time.applyAsLong(workload.labeller());
        Buffer.releaseAll(taken);
        return new KernelTimes(ownNanos, polygonsNanos, gridNanos);
    }
}
