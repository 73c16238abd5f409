package org.splitswap.runtime.pipeline.host;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.splitswap.base.Progress;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.DecisionLog;
import org.splitswap.runtime.exec.DeviceMemory;
import org.splitswap.runtime.lang.Program;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.runtime.pipeline.LoopListing;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.pipeline.loop.RingPlan;
import org.splitswap.runtime.pipeline.map.FrameLog;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.Sample;
import org.splitswap.runtime.pipeline.map.StalePicks;

/** A pipeline from start to end: get ready, warm up, run the loop, and give back what it leaves. */
public final class Pipeline {
    /** {@code FRAMES} in a run with no end. It leaves room to add to a frame's number. */
    public static final int ENDLESS = 2_000_000_000;

    private final Device device;
    private final DeviceMemory memory;
    private final DecisionLog log;
    private final RingPlan plan;
    private final RingSettings settings;
    private final Sample sample;
    private final StalePicks picks;
    private final FrameLog frames;
    private Supplier<List<KernelListing>> kernels = List::of;
    private Supplier<List<String>> queues = List::of;

    /** It remembers the results of at most {@code mostFrames}. */
    public Pipeline(Device device, DeviceMemory memory, DecisionLog log, RingPlan plan, int mostFrames) {
        this.device = device;
        this.memory = memory;
        this.log = log;
        this.plan = plan;
        settings = plan.settings();
        sample = new Sample(plan.workload(), settings.readback());
        picks = new StalePicks(sample);
        frames = new FrameLog(sample, mostFrames);
    }

    public FrameLog frames() {
        return frames;
    }

    public List<KernelListing> kernels() {
        return kernels.get();
    }

    public LoopListing loop() {
        return new LoopListing(plan.text(), queues.get());
    }

    /** The pan that the settings give a frame. */
    public Pan panOf(int frame) {
        return settings.pan() ? Pan.ofFrame(frame, plan.workload().atlas().bounds()) : Pan.NONE;
    }

    /**
     * Runs the frames that a source wants. If the blocks do not fit there are none, and the run ends at that event.
     *
     * @param frameCount the loop's {@code FRAMES}: the scenario's, or {@link #ENDLESS}
     */
    public void run(int frameCount, FrameSource source, Progress progress) {
        Program program = plan.program(frameCount);
        progress.report("Building the kernels", Progress.UNKNOWN);
        plan.workload().labeller().kernels().forEach(device::build);
        progress.report("Preparing the points", Progress.UNKNOWN);
        Equipment equipment =
                new Equipment(plan, device, plan.sets(memory.pool().view().layout()));
        workOutBeforehand();
        progress.report("Warming up", Progress.UNKNOWN);
        StageTimes stages = device.info().isMeasured()
                ? memory.warmUp(scratch -> warmUp(scratch, equipment, program, frameCount, source))
                : plan.modelTimes();

        Optional<Allocation> index = takeIndex(memory, log);
        if (index.orElse(null) instanceof NoFit) {
            return;
        }
        FrameCommands commands = new FrameCommands(plan, equipment, memory, index.map(Handle.class::cast), sample);
        RingSettings timed = settings.with(draft -> {
            draft.frames = frameCount;
            draft.intervalNanos = settings.tickNanos(stages);
        });
        HostThread host = new HostThread(
                new LoopRun(
                        plan,
                        timed,
                        frameCount == ENDLESS,
                        equipment,
                        memory,
                        log,
                        commands,
                        source,
                        this::keep,
                        this::click),
                program);
        queues = host::queueNames;
        if (!host.setUp()) {
            return;
        }
        commands.uploadIndex();
        host.runFrames();
        kernels = commands::listings;
        index.ifPresent(handle -> {
            log.newStep();
            memory.autoDefragPool().free((Handle) handle);
        });
        host.giveBackAll();
    }

    /** The kernel's index, if it has one, is the same for every loop, and so no line of any. */
    private Optional<Allocation> takeIndex(DeviceMemory from, DecisionLog in) {
        if (plan.workload().indexBytes() == 0) {
            return Optional.empty();
        }
        in.newStep();
        return Optional.of(from.autoDefragPool()
                .allocate(BlockRole.Shared.INDEX.blockName(), plan.workload().indexBytes()));
    }

    /** So that finding the sample in a picture, or a fault's symptom, takes no time between frames. */
    private void workOutBeforehand() {
        for (int frame = 0; frame < Pan.PATH_FRAMES; frame++) {
            if (!settings.readback()) {
                sample.pixelsAt(panOf(frame));
            }
            if (plan.needs().sharesOutput()) {
                sample.expected(panOf(frame));
            }
            if (settings.fault() == Fault.STALE_HIT_TEST) {
                click(frame, frame + Math.max(1, settings.sets() - 1));
            }
        }
    }

    private Optional<StalePicks.Click> click(int frame, int panFrame) {
        return picks.at(panOf(frame), panOf(panFrame));
    }

    private void keep(FrameResult result, int set, boolean mayBeTorn) {
        int wrong = mayBeTorn ? sample.wrong(result.observed().orElseThrow(), result.pan()) : 0;
        if (wrong > 0) {
            log.record(new FrameEvent.TornFrame(result.frame(), set, wrong, sample.size()));
        }
        frames.add(result, wrong > 0);
    }

    private StageTimes warmUp(
            DeviceMemory scratch, Equipment equipment, Program program, int frameCount, FrameSource source) {

        DecisionLog unread = DecisionLog.unread();
        Optional<Allocation> index = takeIndex(scratch, unread);
        if (index.orElse(null) instanceof NoFit) {
            return plan.modelTimes();
        }
        FrameCommands commands = new FrameCommands(plan, equipment, scratch, index.map(Handle.class::cast), sample);
        commands.uploadIndex();
        FrameLog unkept = new FrameLog(sample, 1);
        LoopRun run = new LoopRun(
                plan,
                settings.with(draft -> draft.frames = frameCount),
                false,
                equipment,
                scratch,
                unread,
                commands,
                source,
                (result, set, mayBeTorn) -> unkept.add(result, false),
                this::click);
        StageTimes stages = new WarmUp(run, program, this::panOf).perform();
        if (plan.needs().perFrame()) {
            memory.prepare();
        }
        return stages;
    }
}
