package org.splitswap.run.scenario.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Entry;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Snapshot;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.caching.CacheReplay;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.caching.PythonLine;
import org.splitswap.runtime.memory.caching.Recording;

/**
 * Plays a device's history forwards from its first state, as steps with their events. A step is a request, with the
 * segment that it got; a free; or the segments that go back to the card together.
 */
final class SnapshotReplay {
    private final List<DeviceHistory.TraceEntry> history;
    private final Rewind rewind;
    private final CachingState start;
    private final CacheReplay cache;
    private final List<Operation> steps = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private int requests;

    private SnapshotReplay(DeviceHistory device) {
        history = device.entries();
        rewind = new Rewind(device);
        start = firstState(device, rewind);
        cache = new CacheReplay(start, this::record);
    }

    static AllocationTrace of(DeviceHistory device, List<String> notes, Progress progress) {
        try {
            progress.report("Rewinding the snapshot", Progress.UNKNOWN);
            SnapshotReplay replay = new SnapshotReplay(device);
            for (int index = 0; index < device.entries().size(); index++) {
                progress.report(
                        "Following the snapshot",
                        (double) index / device.entries().size());
                replay.follow(index);
            }
            if (replay.steps.size() + replay.start.blocks().size() > Limits.POOL_OPERATIONS) {
                throw tooLong();
            }
            return new AllocationTrace(replay.steps, notes, Optional.of(new Snapshot(replay.start, replay.entries)));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "this snapshot's history does not fit its segments: %s. It is damaged, or recording was off for a while before it was taken"
                            .formatted(e.getMessage()));
        }
    }

    static BadInputException tooLong() {
        return new PastLimitException(
                Operation.tooMany().reason() + "; record less, with max_entries in _record_memory_history");
    }

    /** Blocks from before the history are named old1, old2, …, and its own requests t1, t2, …. */
    private static CachingState firstState(DeviceHistory device, Rewind rewind) {
        Map<String, PythonLine> origins = new HashMap<>();
        AtomicInteger handles = new AtomicInteger();
        List<CachedSegment> segments = rewind.firstSegments((held, extent) -> {
            Handle handle = new Handle(handles.getAndIncrement());
            String name = "old" + handles.get();
            held.origin().ifPresent(line -> origins.put(name, line));
            return new Block(handle, name, extent, held.requested(), false);
        });
        int requests = 0;
        for (DeviceHistory.TraceEntry entry : device.entries()) {
            if (entry.action() == DeviceHistory.Action.ALLOC || entry.action() == DeviceHistory.Action.OOM) {
                String name = requestName(++requests);
                entry.origin().ifPresent(line -> origins.put(name, line));
            }
        }
        // Only a failure tells how much the card had. Otherwise the most that was reserved stands for it.
        boolean cardKnown = device.ranOutOfMemory();
        long card = Math.max(1, rewind.cardBytes());
        PoolLayout layout = PoolSpec.DEFAULT
                .withAllocator(AllocatorKind.PYTORCH)
                .withSize(OptionalLong.of(card))
                .layout();
        return CachingState.of(layout, segments, Optional.of(new Recording(origins, cardKnown)));
    }

    private static String requestName(int number) {
        return "t" + number;
    }

    private void follow(int index) {
        DeviceHistory.TraceEntry entry = history.get(index);
        switch (entry.action()) {
            case ALLOC -> allocate(entry, index);
            case FREE_COMPLETED -> free(entry.address());
            case OOM -> fail(entry, index);
            case SEGMENT_ALLOC -> {
                if (!isForNextRequest(index)) {
                    cache.addSegment(entry.extent(), rewind.poolOf(index));
                }
            }
            case SEGMENT_MAP -> cache.map(entry.extent(), rewind.poolOf(index));
            case SEGMENT_FREE -> cache.releaseSegment(entry.address());
            case SEGMENT_UNMAP -> cache.unmap(entry.extent());
        }
        boolean last = index == history.size() - 1;
        boolean endsRelease = releases(index) && (last || !releases(index + 1));
        if (endsRelease || (last && entries.get(entries.size() - 1).step() > steps.size())) {
            steps.add(new Operation.EmptyCache());
        }
    }

    private void allocate(DeviceHistory.TraceEntry entry, int index) {
        BlockRequest request = request(entry);
        cache.allocateAt(
                request,
                entry.address(),
                rewind.blockSize(index, entry.bytes()),
                index > 0 && isForNextRequest(index - 1)
                        ? Optional.of(history.get(index - 1).extent())
                        : Optional.empty());
        endStep(request);
    }

    /** A program that goes on has given the request up, so under an allocator that grants it, it must not stay for ever. */
    private void fail(DeviceHistory.TraceEntry entry, int index) {
        BlockRequest request = request(entry);
        cache.fail(request, entry.cardFree());
        endStep(request);
        if (index < history.size() - 1) {
            record(new PoolEvent.NothingToFree(request.name()));
            steps.add(new Operation.Free(request.name()));
        }
    }

    private void free(long address) {
        Block block = cache.view()
                .pieceAt(address)
                .map(AddressMap.Piece::block)
                .orElseThrow(
                        () -> new IllegalArgumentException("there is no block to free at 0x%x".formatted(address)));
        cache.free(block.handle());
        steps.add(new Operation.Free(block.name()));
    }

    private BlockRequest request(DeviceHistory.TraceEntry entry) {
        return new BlockRequest(requestName(++requests), entry.bytes(), false, entry.stream());
    }

    private void endStep(BlockRequest request) {
        steps.add(new Operation.Request(Operation.Verb.ALLOC, request.name(), request.bytes(), request.stream()));
    }

    private boolean isForNextRequest(int index) {
        return history.get(index).action() == DeviceHistory.Action.SEGMENT_ALLOC
                && index + 1 < history.size()
                && history.get(index + 1).action() == DeviceHistory.Action.ALLOC
                && history.get(index).extent().contains(history.get(index + 1).address());
    }

    private boolean releases(int index) {
        DeviceHistory.Action action = history.get(index).action();
        return action == DeviceHistory.Action.SEGMENT_FREE || action == DeviceHistory.Action.SEGMENT_UNMAP;
    }

    private void record(PoolEvent event) {
        entries.add(new Entry(0, steps.size() + 1, event));
    }
}
