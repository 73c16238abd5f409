package org.splitswap.runtime.exec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.CostTable;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.Stretch;
import org.splitswap.runtime.memory.pools.Allocators;

/** A pool with a device behind it: each segment is one buffer, and each block is a sub-buffer of its segment. */
public final class DeviceMemory {
    public static final String COPY_LANE = "copy";

    private static final int WARM_UP_COPIES = 20;

    private final Device device;
    private final DecisionLog log;
    private final AutoDefragPool autoDefragPool;
    private final boolean growingIsInstant;
    private final Map<Extent, Buffer> segments;
    private final Map<Handle, Map<Stretch, Buffer>> slices = new HashMap<>();
    private final KeptSlices kept;
    private final List<Buffer> copying = new ArrayList<>();
    /** Segments that only the warm-up has had so far. A cache that takes the same ones again finds them warm. */
    private final Set<Extent> leftOver = new HashSet<>();

    /** The segments of the real pool, whose memory a warm-up may use but not give back. */
    private Set<Extent> borrowed = Set.of();

    private @Nullable Lane copyLane;
    private BiConsumer<PoolEvent, PoolView> watcher = (event, after) -> {};

    /**
     * A pool that logs its decisions.
     *
     * @param growingIsInstant whether the model charges nothing for a resize's copy, as where all times are given
     */
    public DeviceMemory(
            PoolLayout layout, OptionalDouble autoDefrag, boolean growingIsInstant, Device device, DecisionLog log) {
        this(layout, autoDefrag, growingIsInstant, device, log, new HashMap<>(), new KeptSlices());
    }

    private DeviceMemory(
            PoolLayout layout,
            OptionalDouble autoDefrag,
            boolean growingIsInstant,
            Device device,
            DecisionLog log,
            Map<Extent, Buffer> segments,
            KeptSlices kept) {
        this.kept = kept;
        this.segments = segments;
        this.device = device;
        this.log = log;
        this.growingIsInstant = growingIsInstant;
        autoDefragPool = new AutoDefragPool(
                Allocators.create(layout, event -> {
                    watcher.accept(event, pool().view());
                    log.record(event);
                    follow(event);
                }),
                autoDefrag,
                this::copyNow);
    }

    /**
     * Warms the device's memory up before this pool's blocks hold data. The work gets an empty pool that logs nothing, over the
     * same memory.
     */
    public <T> T warmUp(Function<DeviceMemory, T> work) {
        PoolLayout layout = pool().view().layout();
        // An arena would be used up after the first of many rounds. First fit has the same segments, and starts alike.
        AllocatorKind allocator =
                layout.allocator() == AllocatorKind.ARENA ? AllocatorKind.FIRST_FIT : layout.allocator();
        DeviceMemory scratch = new DeviceMemory(
                new PoolLayout(
                        allocator,
                        layout.size(),
                        layout.minBlock(),
                        layout.maxBlock(),
                        layout.conventions(),
                        layout.deviceAlignment()),
                OptionalDouble.empty(),
                true,
                device,
                DecisionLog.unread(),
                segments,
                kept);
        scratch.borrowed = Set.copyOf(pool().view().segments());
        T result = work.apply(scratch);
        scratch.slices.values().forEach(parts -> parts.forEach(kept::keep));
        segments.keySet().stream()
                .filter(segment -> !scratch.borrowed.contains(segment))
                .forEach(leftOver::add);
        return result;
    }

    /** Shows each of the allocator's events, with the pool after it, to one watcher. */
    public void watch(BiConsumer<PoolEvent, PoolView> newWatcher) {
        watcher = newWatcher;
    }

    /** The pool, for use while no task runs. */
    public AutoDefragPool autoDefragPool() {
        return autoDefragPool;
    }

    public Allocator<?> pool() {
        return autoDefragPool.pool();
    }

    /** The bytes that were asked for under a handle, where they lie now. */
    public Buffer bufferOf(Handle handle) {
        return bufferOf(handle, 0, pool().block(handle).requested());
    }

    /** Part of a block. Like the whole, it is valid until the block moves or is freed. */
    public Buffer bufferOf(Handle handle, long offset, long bytes) {
        Block block = pool().block(handle);
        Objects.checkFromIndexSize(offset, bytes, block.size());
        return slices.computeIfAbsent(handle, absent -> new LinkedHashMap<>())
                .computeIfAbsent(
                        new Stretch(block.offset() + offset, bytes),
                        place -> kept.take(place, absent -> slice(place.offset(), bytes)));
    }

    /** Gives every segment its memory now, so that no timed work has to wait for the driver. */
    public void prepare() {
        pool().view().segments().forEach(this::segmentBuffer);
    }

    /** A task that makes one copy on the device. Only one may be under way, and {@link #copyEnded} must follow it. */
    public Task copyTask(Copier.Copy copy) {

        Lane lane = copyLane();
        copying.addAll(List.of(slice(copy.from(), copy.bytes()), slice(copy.to(), copy.bytes())));
        long modelNanos = growingIsInstant && !copy.defragmenting() ? 0 : CostTable.COPIED_BYTE.nanosFor(copy.bytes());
        List<Command> commands = List.of(new Command.Copy(copying.get(0), copying.get(1)));
        if (Math.abs(copy.from() - copy.to()) < copy.bytes()) {
            // A device cannot copy between ranges that overlap, so a block that slides a short way goes through a
            // third.
            copying.add(device.allocate(copy.bytes()));
            commands = List.of(
                    new Command.Copy(copying.get(0), copying.get(2)), new Command.Copy(copying.get(2), copying.get(1)));
        }
        Job job = new Job(commands, modelNanos);
        return new Task(new BlockCopy(copy), lane, List.of(), () -> job);
    }

    public void copyEnded() {
        copying.forEach(Buffer::release);
        copying.clear();
    }

    /** On a real device a new lane first makes some unrecorded copies, since cold code takes far longer than a GPU's copy. */
    public Lane copyLane() {
        if (copyLane == null) {
            copyLane = Lane.stream(COPY_LANE, device);
            Buffer from = device.allocate(Sizes.K);
            Buffer to = device.allocate(Sizes.K);
            for (int i = 0; i < WARM_UP_COPIES && device.info().isMeasured(); i++) {
                TaskExecutor executor = new TaskExecutor(device, DecisionLog.unread());
                executor.add(new Task(
                        () -> "warm-up", copyLane, List.of(), () -> new Job(List.of(new Command.Copy(from, to)), 0)));
                executor.run(ticket -> {});
            }
        }
        return copyLane;
    }

    private void copyNow(Copier.Copy copy) {
        TaskExecutor executor = new TaskExecutor(device, log);
        executor.add(copyTask(copy));
        log.withinThisStep(() -> executor.run(ticket -> copyEnded()));
    }

    private void follow(PoolEvent event) {
        if (event instanceof PoolEvent.OnBlock change) {
            Optional.ofNullable(slices.remove(change.block().handle())).ifPresent(stale -> stale.forEach(kept::keep));
        }
        if (event instanceof PoolEvent.Allocate || event instanceof PoolEvent.Moved) {
            segmentBuffer(
                    pool().view().segmentAt(((PoolEvent.OnBlock) event).block().offset()));
        } else if (event instanceof PoolEvent.ReleasesSegment gone && !borrowed.contains(gone.extent())) {
            release(gone.extent());
        }
    }

    private void release(Extent segment) {
        kept.releaseIn(segment);
        Optional.ofNullable(segments.remove(segment)).ifPresent(Buffer::release);
    }

    private Buffer slice(long offset, long bytes) {
        Extent segment = pool().view().segmentAt(offset);
        return segmentBuffer(segment).slice(offset - segment.offset(), bytes);
    }

    /** A segment gets its memory when it is first used, so a large pool costs only what a scenario takes of it. */
    private Buffer segmentBuffer(Extent segment) {
        if (!leftOver.remove(segment) && !segments.containsKey(segment)) {
            // The run has parted from its warm-up, and the device may have no room for both.
            leftOver.forEach(this::release);
            leftOver.clear();
        }
        return segments.computeIfAbsent(segment, absent -> device.allocate(segment.size()));
    }
}
