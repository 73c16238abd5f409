package org.splitswap.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.splitswap.cluster.Clustering;
import org.splitswap.cluster.Labeller;
import org.splitswap.cluster.Pan;
import org.splitswap.device.Command;
import org.splitswap.device.Device;
import org.splitswap.device.Job;
import org.splitswap.device.Staging;
import org.splitswap.geo.Points;
import org.splitswap.pool.Handle;
import org.splitswap.sched.DeviceMemory;
import org.splitswap.sched.Lane;

/** The commands of each stage of a frame, and the lanes that they run on. */
final class FrameWork {
    private final Workload workload;
    private final RingSettings settings;
    private final StageTimes modelTimes;
    private final Optional<Handle> index;
    private final int labelled;
    private final Staging points;
    private final List<BufferSet> sets;
    private final List<Lane> lanes;
    private final Renderer renderer;

    FrameWork(
            Device device,
            DeviceMemory memory,
            Workload workload,
            RingSettings settings,
            Optional<Handle> index,
            List<Map<SetBlock.Part, Handle>> setBlocks) {
        this.workload = workload;
        this.settings = settings;
        this.index = index;
        modelTimes = settings.stageTimes().orElseGet(workload::modelTimes);
        Points onDevice = workload.pointsOn(device.info());
        labelled = onDevice.count();
        points = device.pin(labelled * Labeller.POINT_BYTES);
        onDevice.writeLocal(workload.atlas().bounds(), points.memory().asFloatBuffer());
        sets = setBlocks.stream()
                .map(blocks -> new BufferSet(
                        device, memory, blocks, labelled, workload.labeller().bins()))
                .toList();
        lanes = Stream.of(Stage.values())
                .map(stage ->
                        stage == Stage.RENDER ? Lane.worker(stage.lane(), device) : Lane.stream(stage.lane(), device))
                .toList();
        renderer = new Renderer(workload, labelled);
        index.ifPresent(handle -> Clustering.uploadIndex(
                workload.labeller(), device, lane(Stage.UPLOAD).queue(), memory.bufferOf(handle)));
    }

    Lane lane(Stage stage) {
        return lanes.get(stage.ordinal());
    }

    Job job(FrameStage work) {
        BufferSet set = sets.get(work.set());
        Pan pan = settings.pan() ? Pan.ofFrame(work.frame(), workload.atlas().bounds()) : Pan.NONE;
        List<Command> commands =
                switch (work.stage()) {
                    case UPLOAD -> List.of(set.upload(points));
                    case COMPUTE -> workload.labeller().commands(set.kernelBuffers(index), labelled, pan);
                    case READBACK -> set.readback();
                    case RENDER ->
                        List.of(new Command.OnHost(
                                () -> renderer.render(work.frame(), pan, set.labels(), set.counts())));
                };
        return new Job(commands, modelTimes.nanos(work.stage()));
    }

    List<FrameResult> takeResults() {
        return renderer.takeResults();
    }
}
