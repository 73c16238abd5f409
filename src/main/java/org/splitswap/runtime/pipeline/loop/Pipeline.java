package org.splitswap.runtime.pipeline.loop;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Progress;
import org.splitswap.base.Times;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.RingPlan;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.pipeline.map.FrameLog;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.Sample;
import org.splitswap.runtime.pipeline.map.StalePicks;

/** A pipeline from start to end: take the blocks, run the frames, give the blocks back. */
public final class Pipeline {
    /** Warming up goes on for this long, or for the frames below, whichever comes first. */
    private static final long WARM_UP_NANOS = 200 * Times.MILLISECOND;

    private static final int MOST_WARM_UP_FRAMES = 200;

    private final Device device;
    private final DeviceMemory memory;
    private final DecisionLog log;
    private final RingPlan plan;
    private final RingSettings settings;
    private final Sample sample;
    private final FrameLog frames;
    private final Map<BlockRole, Handle> taken = new LinkedHashMap<>();
    private final Map<SetBlock, Handle> kept = new HashMap<>();
    private List<KernelListing> kernels = List.of();

    /** It remembers the results of at most {@code mostFrames}. */
    public Pipeline(Device device, DeviceMemory memory, DecisionLog log, RingPlan plan, int mostFrames) {
        this.device = device;
        this.memory = memory;
        this.log = log;
        this.plan = plan;
        settings = plan.settings();
        sample = new Sample(plan.workload(), settings.readback());
        frames = new FrameLog(sample, mostFrames);
    }

    public Sample sample() {
        return sample;
    }

    public FrameLog frames() {
        return frames;
    }

    public List<KernelListing> kernels() {
        return kernels;
    }

    /** The pan that the settings give a frame. */
    public Pan panOf(int frame) {
        return settings.pan() ? Pan.ofFrame(frame, plan.workload().atlas().bounds()) : Pan.NONE;
    }

    /** Runs the frames that a source wants. If the blocks do not fit there are none, and the run ends at that event. */
    public void run(FrameSource source, Progress progress) {
        if (!takeBlocks()) {
            return;
        }
        progress.report("Building the kernels", Progress.UNKNOWN);
        plan.workload().labeller().kernels().forEach(device::build);
        progress.report("Preparing the points", Progress.UNKNOWN);
        int sets = plan.sets(memory.pool().state().layout());
        FrameCommands work = new FrameCommands(
                plan,
                device,
                sample,
                sets,
                plan.sharedBlocks().keySet().stream()
                        .collect(Collectors.toMap(
                                role -> role, role -> memory.bufferOf(requireNonNull(taken.get(role))))));
        Optional<StalePicks> clicks = settings.fault() == Fault.STALE_HIT_TEST
                ? Optional.of(new StalePicks(sample, this::panOf, sets))
                : Optional.empty();
        if (plan.sharesOutput()) {
            IntStream.range(0, Pan.PATH_FRAMES)
                    .forEach(frame -> sample.expected(panOf(frame))); // now, and not between frames
        }
        progress.report("Warming up", Progress.UNKNOWN);
        StageTimes stages =
                device.info().isMeasured() ? warmUp(work, Math.min(sets, settings.sets())) : plan.modelTimes();

        OptionalLong tick = settings.tickNanos(stages);
        if (tick.isEmpty()) {
            log.newStep(); // a tick is a step of its own
        }
        FrameRing.Parts parts = new FrameRing.Parts(
                device,
                work,
                new SetBuffers(plan, device, memory, kept),
                frame -> clicks.flatMap(picks -> picks.at(frame.number))
                        .map(click -> new FrameEvent.StalePick(
                                frame.number,
                                frame.set,
                                click.panFrame(),
                                click.x(),
                                click.y(),
                                click.right(),
                                click.picked())),
                this::keep);
        new FrameRing(parts, settings, sets, tick, log, source).run();
        kernels = work.listings();
        for (Handle handle : taken.values()) {
            log.newStep();
            memory.autoDefragPool().free(handle);
        }
    }

    private boolean takeBlocks() {
        Stream<SetBlock> ofSets = IntStream.range(
                        0, settings.actualBuffers() == RingSettings.Buffers.POOL ? settings.sets() : 0)
                .boxed()
                .flatMap(set -> plan.parts().stream().map(part -> new SetBlock(set, part)));
        Map<BlockRole, Long> wanted = plan.sharedBlocks();
        ofSets.forEach(block -> wanted.put(block, plan.bytes(block.part())));
        for (Map.Entry<BlockRole, Long> block : wanted.entrySet()) {
            log.newStep();
            if (!(memory.autoDefragPool().allocate(block.getKey().blockName(), block.getValue())
                    instanceof Handle handle)) {
                return false;
            }
            taken.put(block.getKey(), handle);
            if (block.getKey() instanceof SetBlock ofSet) {
                kept.put(ofSet, handle);
            }
        }
        return true;
    }

    private void keep(FrameCommands.Frame frame) {
        FrameResult result = requireNonNull(frame.result);
        int wrong = plan.sharesOutput() ? sample.wrong(result.observed().orElseThrow(), frame.pan) : 0;
        if (wrong > 0) {
            log.record(new FrameEvent.TornFrame(frame.number, frame.set, wrong, sample.size()));
        }
        frames.add(result, wrong > 0);
    }

    /**
     * Runs unrecorded frames through every set, and returns how long the stages took. First launches, first touches of
     * memory and cold Java code each cost more than a whole frame on a GPU, and would be all that a short run measured.
     */
    private StageTimes warmUp(FrameCommands work, int sets) {
        boolean perFrame = settings.actualBuffers() == RingSettings.Buffers.POOL_PER_FRAME;
        DeviceMemory scratch = new DeviceMemory(
                memory.pool().state().layout(), OptionalDouble.empty(), true, device, DecisionLog.unread());
        FrameRing.Parts parts = new FrameRing.Parts(
                device,
                work,
                new SetBuffers(plan, device, perFrame ? scratch : memory, kept),
                frame -> Optional.empty(),
                frame -> {});
        RingSettings plain = settings.with(draft -> {
            draft.fault = Fault.NONE;
            draft.whenBusy = RingSettings.WhenBusy.WAIT;
        });
        OptionalLong tick =
                settings.tickNanos(StageTimes.TEXTBOOK).stream().map(any -> 1).findFirst();
        Supplier<StageTimes> round = () -> new FrameRing(
                        parts,
                        plain,
                        sets,
                        tick,
                        DecisionLog.unread(),
                        FrameSource.counted(sets + 1, this::panOf, share -> {}))
                .run();
        StageTimes stages = round.get();
        long start = System.nanoTime();
        for (int done = 0;
                done < MOST_WARM_UP_FRAMES && System.nanoTime() - start + stages.sum() < WARM_UP_NANOS;
                done += sets + 1) {
            stages = round.get();
        }
        scratch.releaseRoots();
        if (perFrame) {
            memory.prepare();
        }
        return stages;
    }
}
