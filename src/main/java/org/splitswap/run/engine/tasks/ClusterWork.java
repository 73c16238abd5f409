package org.splitswap.run.engine.tasks;

import static java.util.Objects.requireNonNull;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.splitswap.runtime.cluster.BufferLayout;
import org.splitswap.runtime.cluster.Clustering;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.exec.Lane;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.pipeline.map.Workload;
import org.splitswap.runtime.sched.Scheduler;

/** A {@code cluster} task: the real kernels on a stream, or their Java twins on a worker. */
final class ClusterWork {
    private final Workload workload;
    private final Device device;
    private final int labelled;
    private final Staging points;
    private final Optional<Staging> index;
    private final Map<Lane, Staging> labels = new HashMap<>();
    private final IntBuffer expectedSample;

    ClusterWork(Workload workload, Device device) {
        this.workload = workload;
        this.device = device;
        Points onDevice = workload.pointsOn(device.info());
        labelled = onDevice.count();
        points = device.pin(labelled * Labeller.POINT_BYTES);
        onDevice.writeLocal(workload.atlas().bounds(), points.memory().asFloatBuffer());
        index = Clustering.pinIndex(workload.labeller(), device);
        workload.labeller().kernels().forEach(device::build);
        expectedSample = IntBuffer.allocate(workload.sample().count());
        labelOnHost(workload.localSample(), expectedSample);
    }

    static BufferLayout layout(Workload workload) {
        return BufferLayout.of(workload.labeller(), workload.points().count());
    }

    /** How long the model lets it take, which is also what policies expect of a real device. */
    static long modelNanos(Workload workload, LaneKind kind) {
        StageTimes stages = StageTimes.modelled(workload);
        return kind == LaneKind.CPU
                ? CostTable.HOST_POINT.nanosFor(workload.points().count())
                : CostTable.UPLOAD_BYTE.nanosFor(workload.indexBytes())
                        + stages.upload()
                        + stages.compute()
                        + stages.readback();
    }

    /** Gives a lane somewhere for its labels to go. A stream also makes the first launch, which is the slow one. */
    void prepare(Lane lane) {
        Staging own = device.pin(labelled * Labeller.LABEL_BYTES);
        labels.put(lane, own);
        isRight(own.memory().asIntBuffer()); // the check runs on the coordinator's clock, so it must be warm too
        if (lane.onDevice() && device.info().isMeasured()) {
            List<Buffer> temporary = new ArrayList<>();
            device.runNow(lane.queue(), commands(lane, (offset, bytes) -> {
                temporary.add(device.allocate(bytes));
                return temporary.get(temporary.size() - 1);
            }));
            temporary.forEach(Buffer::release);
        }
    }

    /** One run. It succeeds if the labels of the sample are the Java twin's. */
    Scheduler.Attempt attempt(Lane lane, BufferLayout.Slicer block) {
        IntBuffer result = requireNonNull(labels.get(lane)).memory().asIntBuffer();
        List<Command> commands = lane.onDevice()
                ? commands(lane, block)
                : List.of(new Command.OnHost(() -> labelOnHost(points.memory().asFloatBuffer(), result)));

        return new Scheduler.Attempt(new Job(commands, modelNanos(workload, lane.kind())), () -> isRight(result));
    }

    private boolean isRight(IntBuffer result) {
        int sample = expectedSample.capacity();
        int wrong = 0;
        for (int i = 0; i < sample; i++) {
            wrong += result.get(Points.sampleIndex(i, sample, labelled)) == expectedSample.get(i) ? 0 : 1;
        }
        return wrong == 0;
    }

    private List<Command> commands(Lane lane, BufferLayout.Slicer block) {
        Labeller.Buffers buffers = layout(workload).buffers(block);
        List<Command> commands = new ArrayList<>();
        index.ifPresent(staging -> commands.add(new Command.Upload(staging, requireNonNull(buffers.index()))));
        commands.add(new Command.Upload(points, buffers.points()));
        commands.addAll(workload.labeller().commands(buffers, labelled, Pan.NONE));
        commands.add(new Command.Download(buffers.labels(), requireNonNull(labels.get(lane))));
        return commands;
    }

    private void labelOnHost(FloatBuffer xy, IntBuffer into) {
        for (int i = 0; i < into.capacity(); i++) {
            into.put(i, workload.labeller().label(xy.get(2 * i), xy.get(2 * i + 1)));
        }
    }
}
