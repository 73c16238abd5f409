package org.splitswap.runtime.pipeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.Limits;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Picture;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.memory.buddy.PoolLayout;
import org.splitswap.runtime.pipeline.map.Workload;

/** A workload with its settings: what memory it needs, and how long the model lets it take. */
public record RingPlan(Workload workload, RingSettings settings) {
    /** Transfers from pageable memory go through the driver's own staging, and take about this much longer. */
    private static final int PAGEABLE_SLOWDOWN = 7;

    /** The size of one of a set's own blocks; 0 if it does without. */
    public long bytes(SetBlock.Part part) {
        return switch (part) {
            case IN -> workload.pointBytes();
            case OUT -> sharesOutput() ? 0 : workload.labelBytes();
            case COUNTS -> workload.countBytes();
            case PICTURE -> settings.readback() ? 0 : (long) Picture.PIXELS * Labeller.LABEL_BYTES;
        };
    }

    /** The sizes of the blocks that are taken once, in order. */
    public Map<BlockRole, Long> sharedBlocks() {
        Map<BlockRole, Long> blocks = new LinkedHashMap<>();
        blocks.put(BlockRole.Shared.INDEX, workload.indexBytes());
        blocks.put(BlockRole.Shared.OUT, sharesOutput() ? workload.labelBytes() : 0);
        blocks.values().removeIf(bytes -> bytes == 0);
        return blocks;
    }

    public List<SetBlock.Part> parts() {
        return Stream.of(SetBlock.Part.values()).filter(part -> bytes(part) > 0).toList();
    }

    public boolean sharesOutput() {
        return settings.fault() == Fault.SHARED_BUFFER;
    }

    /** What a pool must hold for the sets that the settings ask for. */
    public LongStream requests() {
        int fromPool = settings.actualBuffers() == RingSettings.Buffers.DRIVER_PER_FRAME ? 0 : settings.sets();
        return LongStream.concat(
                sharedBlocks().values().stream().mapToLong(Long::longValue),
                IntStream.range(0, fromPool)
                        .boxed()
                        .flatMapToLong(set -> parts().stream().mapToLong(this::bytes)));
    }

    /** The device memory that the sets take from the driver, and not from the pool. */
    public long driverBytes() {
        return settings.actualBuffers() == RingSettings.Buffers.DRIVER_PER_FRAME
                ? settings.sets() * parts().stream().mapToLong(this::bytes).sum()
                : 0;
    }

    /** How many sets there can be. With no backpressure it is one more than the pool can hold. */
    public int sets(PoolLayout layout) {
        if (settings.fault() != Fault.NO_BACKPRESSURE) {
            return settings.sets();
        }
        long room = layout.size()
                - sharedBlocks().values().stream()
                        .mapToLong(layout::blockSizeFor)
                        .sum();
        return (int) Math.max(
                1,
                Math.min(
                        Limits.SETS,
                        room
                                        / parts().stream()
                                                .mapToLong(part -> layout.blockSizeFor(bytes(part)))
                                                .sum()
                                + 1));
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

    /** What the model charges a frame for taking its blocks and giving them back. */
    public long modelAllocationNanos() {
        if (settings.modelTimes().isPresent() || settings.actualBuffers() == RingSettings.Buffers.POOL) {
            return 0;
        }
        return (settings.actualBuffers() == RingSettings.Buffers.POOL_PER_FRAME
                        ? CostTable.POOL_BLOCK
                        : CostTable.DRIVER_BUFFER)
                .nanosFor(parts().size());
    }
}
