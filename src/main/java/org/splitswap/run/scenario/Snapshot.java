package org.splitswap.run.scenario;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;

/**
 * What PyTorch's cache did in a real program. It is shown as it was recorded, and not run again.
 *
 * @param start the cache when the recording began
 * @param entries the events of the scenario's steps
 */
public record Snapshot(CachingState start, List<Entry> entries) {
    public Snapshot {
        entries = List.copyOf(entries);
    }

    /** The snapshot that a run shows, if it shows one. */
    public static Optional<Snapshot> in(PoolView start, List<Entry> entries) {
        return start instanceof CachingState cache && cache.recording().isPresent()
                ? Optional.of(new Snapshot(cache, entries))
                : Optional.empty();
    }

    /** Requests for the blocks that are older than the recording, by address. */
    public List<Operation> startingRequests() {
        return start.cachedSegments().stream()
                .flatMap(segment -> segment.pieces().blocks().stream()
                        .<Operation>map(block -> new Operation.Request(
                                Operation.Verb.ALLOC, block.name(), block.requested(), segment.pool().stream())))
                .toList();
    }

    /** A saved run's scenario is written to run from an empty pool. This makes it the snapshot's again. */
    public Scenario restoredTo(Scenario written) {
        return written.withSteps(written.steps()
                        .subList(start.blocks().size(), written.steps().size()))
                .withSnapshot(this);
    }

    /** How many blocks the recording places. */
    public long allocations() {
        return count(PoolEvent.Allocate.class);
    }

    /** How many of their addresses the rules get right. */
    public long predicted() {
        return allocations() - count(CachingEvent.Unpredicted.class);
    }

    /** The cursor at the last request that ran out of memory, if any did. */
    public OptionalInt lastFailure() {
        return IntStream.range(0, entries.size())
                .filter(index -> entries.get(index).event() instanceof PoolEvent.OutOfMemory)
                .max();
    }

    /** The cursor that shows best what held the memory: the last failure, or else where the most was allocated. */
    public int worstMoment() {
        return lastFailure().orElseGet(this::peak);
    }

    private int peak() {
        int peak = Trace.START;
        long gained = 0;
        long most = 0;
        for (int index = 0; index < entries.size(); index++) {
            Event event = entries.get(index).event();
            if (event instanceof PoolEvent.Allocate allocate) {
                gained += allocate.block().size();
            } else if (event instanceof PoolEvent.Free free) {
                gained -= free.block().size();
            }
            if (gained > most) {
                most = gained;
                peak = index;
            }
        }
        return peak;
    }

    private long count(Class<? extends Event> type) {
        return entries.stream().map(Entry::event).filter(type::isInstance).count();
    }
}
