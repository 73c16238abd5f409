package org.splitswap.run.scenario.importer;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.PythonLine;

/**
 * What a snapshot says of one device.
 *
 * @param segments as they were when the snapshot was taken, which is after the last entry
 * @param blocks those in use then
 * @param expandable whether it has expandable segments
 */
record DeviceHistory(
        int device, List<Segment> segments, List<Held> blocks, List<TraceEntry> entries, boolean expandable) {
    /** The entries of {@code device_traces} that change or refuse memory, by PyTorch's names for them. */
    enum Action {
        ALLOC,
        FREE_COMPLETED,
        SEGMENT_ALLOC,
        SEGMENT_FREE,
        SEGMENT_MAP,
        SEGMENT_UNMAP,
        OOM
    }

    /** Memory from the card. */
    record Segment(Extent extent, BlockPool pool) {}

    /** A block in use. A trace has only the bytes that were asked for, so its true size may not be known. */
    record Held(long address, long requested, OptionalLong size, Optional<PythonLine> origin) {
        Held withSize(long bytes) {
            return new Held(address, requested, OptionalLong.of(bytes), origin);
        }
    }

    /** One entry. A failure has no address, and only a failure has {@code cardFree}. */
    record TraceEntry(Action action, long address, long bytes, int stream, long cardFree, Optional<PythonLine> origin) {
        Extent extent() {
            return new Extent(address, bytes);
        }
    }

    boolean ranOutOfMemory() {
        return entries.stream().anyMatch(entry -> entry.action() == Action.OOM);
    }

    long reservedBytes() {
        return segments.stream().mapToLong(segment -> segment.extent().size()).sum();
    }
}
