package org.splitswap.runtime.pipeline.loop;

import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.lang.Program;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.pools.Allocators;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.LoopSource;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.pipeline.map.Workload;

/** A workload with its settings and its loop: what memory it needs, and how long the model lets it take. */
public final class RingPlan {
    /** Transfers from pageable memory go through the driver's own staging, and take about this much longer. */
    private static final int PAGEABLE_SLOWDOWN = 7;

    private final Workload workload;
    private final RingSettings settings;
    private final LoopSource source;
    private final LoopNeeds needs;

    /** Compiles the loop, and refuses one that would issue too many commands. */
    public RingPlan(Workload workload, RingSettings settings) {
        this.workload = workload;
        this.settings = settings;
        source = HostLoops.sourceOf(settings);
        needs = LoopNeeds.of(program(settings.frames()), settings);
        if (needs.commands() > Limits.COMMANDS) {
            throw new PastLimitException(
                    "%s of this loop come to about %s commands, past the limit of %s; ask for fewer frames or chunks"
                            .formatted(
                                    Counts.of(settings.frames(), "frame"),
                                    Counts.format(needs.commands()),
                                    Counts.format(Limits.COMMANDS)));
        }
    }

    public Workload workload() {
        return workload;
    }

    public RingSettings settings() {
        return settings;
    }

    /** Whether the loop renders or presents. */
    public boolean draws() {
        return needs.draws();
    }

    public LoopNeeds needs() {
        return needs;
    }

    public String text() {
        return source.text();
    }

    public Program program(int frames) {
        return HostLoops.compile(source, settings.with(draft -> draft.frames = frames));
    }

    public long bytes(SetBlock.Part part) {
        return switch (part) {
            case IN -> workload.pointBytes();
            case OUT -> workload.labelBytes();
            case COUNTS -> workload.countBytes();
            case PICTURE -> settings.readback() ? 0 : (long) Picture.PIXELS * Labeller.LABEL_BYTES;
        };
    }

    /** The blocks of an input or an output. A set's counts and picture come with its output or, if it has none, its input. */
    public List<SetBlock.Part> blocks(SetBlock.Part main, boolean outputIsShared) {
        return (outputIsShared == (main == SetBlock.Part.IN)
                        ? Stream.of(main, SetBlock.Part.COUNTS, SetBlock.Part.PICTURE)
                        : Stream.of(main))
                .filter(part -> bytes(part) > 0)
                .toList();
    }

    /** What a pool must hold at once. */
    public LongStream requests() {
        return LongStream.concat(
                sharedRequests(), requests(needs.count(HostCall.NEW_INPUT), needs.count(HostCall.NEW_OUTPUT)));
    }

    /** What a pool must hold if nothing that the loop gives back can be used again. */
    public LongStream requestsWithoutReuse() {
        int frames = needs.perFrame() ? settings.frames() : 0;
        return LongStream.concat(
                requests(),
                requests(
                        needs.count(HostCall.NEW_INPUT) > 0 ? frames : 0,
                        needs.count(HostCall.NEW_OUTPUT) > 0 ? frames : 0));
    }

    /** The device memory that the loop takes from the driver, and not from the pool. */
    public long driverBytes() {
        return requests(needs.count(HostCall.DRIVER_INPUT), needs.count(HostCall.DRIVER_OUTPUT))
                .sum();
    }

    /** How many sets there are to begin with. With no backpressure it is one more than the pool can hold. */
    public int sets(PoolLayout layout) {
        if (settings.fault() != Fault.NO_BACKPRESSURE) {
            return needs.sets();
        }
        PoolView pool = Allocators.start(layout);
        long room = layout.size() - sharedRequests().map(pool::blockSizeFor).sum();
        return (int) Math.max(
                1,
                Math.min(
                        Limits.SETS,
                        room / requests(1, 1).map(pool::blockSizeFor).sum() + 1));
    }

    public StageTimes modelTimes() {
        StageTimes table = StageTimes.modelled(workload);
        int slowdown = settings.pinned() ? 1 : PAGEABLE_SLOWDOWN;
        long back =
                settings.readback() ? table.readback() : CostTable.READBACK_BYTE.nanosFor(bytes(SetBlock.Part.PICTURE));
        long render = settings.readback() ? table.render() : CostTable.SHOWN_PIXEL.nanosFor(Picture.PIXELS);
        return settings.modelTimes()
                .orElse(new StageTimes(table.upload() * slowdown, table.compute(), back * slowdown, render));
    }

    /** What the model charges a frame for taking so many blocks and giving them back. */
    public long modelAllocationNanos(int fromPool, int fromDriver) {
        if (settings.modelTimes().isPresent()) {
            return 0;
        }
        return (fromPool == 0 ? 0 : CostTable.POOL_BLOCK.nanosFor(fromPool))
                + (fromDriver == 0 ? 0 : CostTable.DRIVER_BUFFER.nanosFor(fromDriver));
    }

    private LongStream sharedRequests() {
        return LongStream.of(workload.indexBytes(), needs.sharesOutput() ? workload.labelBytes() : 0)
                .filter(bytes -> bytes > 0);
    }

    private LongStream requests(int inputs, int outputs) {
        return Stream.concat(
                        Collections.nCopies(inputs, SetBlock.Part.IN).stream(),
                        Collections.nCopies(outputs, SetBlock.Part.OUT).stream())
                .flatMap(main -> blocks(main, needs.sharesOutput()).stream())
                .mapToLong(this::bytes);
    }
}
