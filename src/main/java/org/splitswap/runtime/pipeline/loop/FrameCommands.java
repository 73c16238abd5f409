package org.splitswap.runtime.pipeline.loop;

import static java.util.Objects.requireNonNull;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.cluster.Clustering;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.exec.Lane;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.RingPlan;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.Renderer;
import org.splitswap.runtime.pipeline.map.Sample;
import org.splitswap.runtime.pipeline.map.Workload;

/** The commands of each stage of a frame, the staging that they use, and the lanes that they run on. */
final class FrameCommands {
    /** Where a set's results come back to: its labels or its picture, and its counts if those come too. */
    private record ResultStaging(Staging results, Optional<Staging> counts) {}

    /** A frame in flight. The render leaves its result here, for the coordinator. */
    static final class Frame {
        final int number;
        final int set;
        final Pan pan;
        volatile @Nullable FrameResult result;

        Frame(int number, int set, Pan pan) {
            this.number = number;
            this.set = set;
            this.pan = pan;
        }
    }

    private final RingPlan plan;
    private final Device device;
    private final Map<BlockRole, Buffer> shared;
    private final int labelled;
    private final Staging points;
    private final List<ResultStaging> resultStaging = new ArrayList<>();
    private final List<Lane> lanes;
    private final Renderer renderer;
    private final StageTimes modelTimes;
    private List<Command> listed = List.of();

    FrameCommands(RingPlan plan, Device device, Sample sample, int sets, Map<BlockRole, Buffer> shared) {
        this.plan = plan;
        this.device = device;
        this.shared = shared;
        modelTimes = plan.modelTimes();
        Workload workload = plan.workload();
        Points onDevice = workload.pointsOn(device.info());
        labelled = onDevice.count();
        points = staging(labelled * Labeller.POINT_BYTES);
        onDevice.writeLocal(workload.atlas().bounds(), points.memory().asFloatBuffer());
        boolean readback = plan.settings().readback();
        for (int set = 0; set < sets; set++) {
            Staging results = set > 0 && plan.sharesOutput()
                    ? resultStaging.get(0).results()
                    : staging((readback ? labelled : Picture.PIXELS) * Labeller.LABEL_BYTES);
            resultStaging.add(new ResultStaging(
                    results,
                    readback && workload.countBytes() > 0
                            ? Optional.of(staging((int) workload.countBytes()))
                            : Optional.empty()));
        }
        lanes = Stream.of(Stage.values())
                .map(stage ->
                        stage == Stage.RENDER ? Lane.worker(stage.lane(), device) : Lane.stream(stage.lane(), device))
                .toList();
        renderer = new Renderer(workload, sample, labelled);
        Optional.ofNullable(shared.get(BlockRole.Shared.INDEX))
                .ifPresent(index -> Clustering.uploadIndex(
                        workload.labeller(), device, lane(Stage.UPLOAD).queue(), index));
    }

    Lane lane(Stage stage) {
        return lanes.get(stage.ordinal());
    }

    Job job(Stage stage, Frame frame, SetBuffers buffers) {
        ResultStaging readBack = resultStaging.get(frame.set);
        List<Command> commands =
                switch (stage) {
                    case UPLOAD ->
                        List.of(new Command.Upload(
                                points,
                                buffers.buffer(frame.set, SetBlock.Part.IN).orElseThrow()));
                    case COMPUTE -> compute(frame, buffers);
                    case READBACK ->
                        Stream.<Command>concat(
                                        Stream.of(new Command.Download(
                                                buffers.buffer(frame.set, SetBlock.Part.PICTURE)
                                                        .orElseGet(() -> output(frame, buffers)),
                                                readBack.results())),
                                        readBack.counts().stream()
                                                .map(counts -> new Command.Download(
                                                        buffers.buffer(frame.set, SetBlock.Part.COUNTS)
                                                                .orElseThrow(),
                                                        counts)))
                                .toList();
                    case RENDER ->
                        List.of(new Command.OnHost(() -> frame.result = renderer.render(
                                frame.number,
                                frame.pan,
                                readBack.results().memory().asIntBuffer(),
                                readBack.counts()
                                        .map(counts -> counts.memory().asIntBuffer())
                                        .orElse(IntBuffer.allocate(0)))));
                };
        return new Job(
                commands,
                modelTimes.nanos(stage) + (stage == Stage.UPLOAD ? plan.modelAllocationNanos() : 0),
                plan.sharesOutput());
    }

    /** The kernels of the first frame that was computed, as they are launched for all its points. */
    List<KernelListing> listings() {
        return listed.stream()
                .filter(Command.Launch.class::isInstance)
                .map(Command.Launch.class::cast)
                .collect(Collectors.groupingBy(Command.Launch::kernel, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(launches -> KernelListing.of(launches.getValue(), device.build(launches.getKey())))
                .toList();
    }

    private List<Command> compute(Frame frame, SetBuffers buffers) {
        if (listed.isEmpty()) {
            listed = compute(frame, buffers, plan.workload().points().count());
        }
        return compute(frame, buffers, labelled);
    }

    private List<Command> compute(Frame frame, SetBuffers buffers, int count) {
        Labeller.Buffers arguments = new Labeller.Buffers(
                buffers.buffer(frame.set, SetBlock.Part.IN).orElseThrow(),
                output(frame, buffers),
                shared.get(BlockRole.Shared.INDEX),
                buffers.buffer(frame.set, SetBlock.Part.COUNTS).orElse(null));
        List<Command> commands = new ArrayList<>(plan.workload().labeller().commands(arguments, count, frame.pan));
        buffers.buffer(frame.set, SetBlock.Part.PICTURE)
                .ifPresent(pixels ->
                        commands.addAll(Picture.of(plan.workload().atlas().bounds())
                                .commands(
                                        arguments,
                                        pixels,
                                        count,
                                        plan.workload().sample().count(),
                                        frame.pan)));

        return commands;
    }

    private Buffer output(Frame frame, SetBuffers buffers) {
        return buffers.buffer(frame.set, SetBlock.Part.OUT)
                .orElseGet(() -> requireNonNull(shared.get(BlockRole.Shared.OUT)));
    }

    private Staging staging(int bytes) {
        return plan.settings().pinned() ? device.pin(bytes) : Staging.pageable(bytes);
    }

    long modelAllocationNanos() {
        return plan.modelAllocationNanos();
    }
}
