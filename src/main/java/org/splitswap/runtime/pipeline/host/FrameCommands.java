package org.splitswap.runtime.pipeline.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.splitswap.runtime.cluster.Clustering;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.Part;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.loop.RingPlan;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.Renderer;
import org.splitswap.runtime.pipeline.map.Sample;

/**
 * What the device is told for each call. A buffer that has been given back is never passed on: a command that names one
 * takes its turn, and does nothing.
 */
final class FrameCommands {

    private final RingPlan plan;
    private final Equipment equipment;
    private final DeviceMemory memory;
    private final Optional<Handle> index;
    private final Sample sample;
    private final Renderer renderer;
    private boolean empty;
    private List<Command> listed = List.of();
    private List<KernelListing> listings = List.of();

    FrameCommands(RingPlan plan, Equipment equipment, DeviceMemory memory, Optional<Handle> index, Sample sample) {
        this.plan = plan;
        this.equipment = equipment;
        this.memory = memory;
        this.index = index;
        this.sample = sample;
        renderer = new Renderer(plan.workload(), sample, equipment.labelled);
    }

    /** The same with no work in them, for warming up the host's own code. */
    FrameCommands emptied() {
        FrameCommands copy = new FrameCommands(plan, equipment, memory, index, sample);
        copy.empty = true;
        return copy;
    }

    /** What the device gets of some commands. */
    Job job(List<Command> commands, long modelNanos, boolean races) {
        return new Job(empty && !(commands.get(0) instanceof Command.OnHost) ? nothing() : commands, modelNanos, races);
    }

    /** Before the first frame, and not timed. */
    void uploadIndex() {
        index.ifPresent(handle -> Clustering.uploadIndex(
                plan.workload().labeller(), equipment.device, equipment.queue(0), memory.bufferOf(handle)));
    }

    List<Command> upload(LoopBuffer.View input) {
        Part.Share range = range(input.part(), equipment.labelled);
        if (input.buffer().givenBack || range.count() == 0) {
            return nothing();
        }
        return List.of(new Command.Upload(
                slice(equipment.points, input.part(), Labeller.POINT_BYTES),
                onDevice(input, SetBlock.Part.IN, Labeller.POINT_BYTES)));
    }

    /** {@code counted} says where the counts and the picture go. */
    List<Command> compute(LoopBuffer.View input, LoopBuffer.View output, LoopBuffer.Counted counted, Pan pan) {
        int count = range(input.part(), equipment.labelled).count();
        if (input.buffer().givenBack || output.buffer().givenBack || count == 0) {
            return nothing();
        }
        Labeller.Buffers arguments = new Labeller.Buffers(
                onDevice(input, SetBlock.Part.IN, Labeller.POINT_BYTES),
                onDevice(output, SetBlock.Part.OUT, Labeller.LABEL_BYTES),
                index.map(memory::bufferOf).orElse(null),
                equipment.countsComeBack() ? counts(counted) : null);
        if (listed.isEmpty()) {
            listed = launches(
                    arguments,
                    counted.with(),
                    range(input.part(), plan.workload().points().count()).count(),
                    pan);
        }
        return launches(arguments, counted.with(), count, pan);
    }

    /** {@code counted} are the counts that come back with these labels. */
    List<Command> readback(LoopBuffer.View output, LoopBuffer staging, List<LoopBuffer.Counted> counted) {
        Staging results = equipment.results(staging.set);
        List<Command> commands = new ArrayList<>();
        if (plan.settings().readback()
                && !output.buffer().givenBack
                && range(output.part(), equipment.labelled).count() > 0) {
            commands.add(new Command.Download(
                    onDevice(output, SetBlock.Part.OUT, Labeller.LABEL_BYTES),
                    slice(results, output.part(), Labeller.LABEL_BYTES)));
        }
        for (LoopBuffer.Counted one : counted) {
            if (!plan.settings().readback() && !one.with().givenBack) {
                commands.add(new Command.Download(whole(one.with(), SetBlock.Part.PICTURE), results));
            } else if (hasCounts(one) && !one.with().givenBack) {
                commands.add(new Command.Download(counts(one), countsOnHost(staging, one)));
            }
        }
        return commands.isEmpty() ? nothing() : commands;
    }

    /** The host's work on what a staging will hold once the commands issued so far are over. Any thread may do it. */
    Supplier<FrameResult> render(int frame, Pan pan, LoopBuffer staging) {
        Staging results = equipment.results(staging.set);
        List<Staging> counts = staging.counted.stream()
                .filter(this::hasCounts)
                .map(one -> countsOnHost(staging, one))
                .toList();
        return () -> empty
                ? new FrameResult(frame, pan, List.of(), Optional.empty())
                : renderer.render(
                        frame,
                        pan,
                        results.memory().asIntBuffer(),
                        counts.stream().map(part -> part.memory().asIntBuffer()).toList());
    }

    /** The kernels of the first compute, as they are launched for all its points. */
    List<KernelListing> listings() {
        if (listings.isEmpty()) {
            listings = describe();
        }
        return listings;
    }

    private List<KernelListing> describe() {
        return listed.stream()
                .filter(Command.Launch.class::isInstance)
                .map(Command.Launch.class::cast)
                .collect(Collectors.groupingBy(Command.Launch::kernel, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(launches -> KernelListing.of(launches.getValue(), equipment.device.build(launches.getKey())))
                .toList();
    }

    private List<Command> launches(Labeller.Buffers arguments, LoopBuffer withPicture, int count, Pan pan) {
        List<Command> commands = new ArrayList<>(plan.workload().labeller().commands(arguments, count, pan));
        if (!plan.settings().readback()) {
            List<Command> picture = Picture.of(plan.workload().atlas().bounds())
                    .commands(
                            arguments,
                            whole(withPicture, SetBlock.Part.PICTURE),
                            count,
                            plan.workload().sample().count(),
                            pan);
            commands.add(0, picture.get(0)); // then the labelling is in the middle of the job, where it needs no event
            commands.add(picture.get(1));
        }
        return commands;
    }

    private boolean hasCounts(LoopBuffer.Counted counted) {
        return equipment.countsComeBack()
                && range(counted.part(), equipment.labelled).count() > 0;
    }

    private Buffer counts(LoopBuffer.Counted counted) {
        return counted.part().isWhole()
                ? whole(counted.with(), SetBlock.Part.COUNTS)
                : equipment.countsOnDevice(counted.with().set, counted.part());
    }

    private Staging countsOnHost(LoopBuffer staging, LoopBuffer.Counted counted) {
        return equipment.countsOnHost(staging.set, counted.with().set, counted.part());
    }

    private Buffer whole(LoopBuffer buffer, SetBlock.Part block) {
        Handle handle = buffer.blocks.get(block);
        return handle == null ? requireNonNull(buffer.fromDriver.get(block)) : memory.bufferOf(handle);
    }

    /** A part is a sub-buffer, because OpenCL lets two queues write at once only to those. */
    private Buffer onDevice(LoopBuffer.View view, SetBlock.Part block, int bytesEach) {
        if (view.part().isWhole()) {
            return whole(view.buffer(), block);
        }
        // The model labels only its sample, which lies at the start of a part of the full size.
        long offset = (long) range(view.part(), equipment.labelled).first() * bytesEach;
        long bytes = (long) Math.max(
                        range(view.part(), equipment.labelled).count(),
                        range(view.part(), plan.workload().points().count()).count())
                * bytesEach;
        Handle handle = view.buffer().blocks.get(block);
        return handle != null
                ? memory.bufferOf(handle, offset, bytes)
                : view.buffer()
                        .driverParts
                        .computeIfAbsent(
                                view.part(),
                                absent -> whole(view.buffer(), block).slice(offset, bytes));
    }

    private Staging slice(Staging staging, Part part, int bytesEach) {
        Part.Share range = range(part, equipment.labelled);
        return part.isWhole() ? staging : staging.slice(range.first() * bytesEach, range.count() * bytesEach);
    }

    private Part.Share range(Part part, int points) {
        return part.share(points, equipment.device.info());
    }

    private List<Command> nothing() {
        return List.of(new Command.Clear(equipment.scratch));
    }
}
