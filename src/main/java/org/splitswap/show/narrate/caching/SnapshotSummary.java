package org.splitswap.show.narrate.caching;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Snapshot;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.caching.MemoryHolder;

/** What someone whose program ran out of memory needs of its snapshot: what held the memory, and what was of no use. */
public final class SnapshotSummary {
    private static final int MOST_LINES = 8;

    private final Run run;
    private final Snapshot snapshot;
    private final CachingState worst;

    public SnapshotSummary(Run run, Snapshot snapshot) {
        this.run = run;
        this.snapshot = snapshot;
        worst = (CachingState) run.trace().stateAt(snapshot.worstMoment()).pool();
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(moment(), unusable()));
        List<MemoryHolder> holders = MemoryHolder.of(worst);
        if (!holders.isEmpty()) {
            lines.add("What held the memory:");
        }
        holders.stream()
                .limit(MOST_LINES)
                .forEach(holder -> lines.add(row(
                        holder.bytes(),
                        holder.blocks(),
                        holder.line().map(CacheWords::line).orElse("no line of Python recorded"))));
        List<MemoryHolder> rest = holders.stream().skip(MOST_LINES).toList();
        if (!rest.isEmpty()) {
            lines.add(row(
                    rest.stream().mapToLong(MemoryHolder::bytes).sum(),
                    rest.stream().mapToInt(MemoryHolder::blocks).sum(),
                    "the rest"));
        }
        if (!snapshot.entries().isEmpty()) {
            lines.add("At the end: %s. At most %s was reserved."
                    .formatted(
                            new CacheWords((CachingState) run.end().pool()).status(),
                            Sizes.format(run.history().peakReserved())));
        }
        if (snapshot.allocations() > 0) {
            lines.add("The allocator's rules predict %s of %s."
                    .formatted(
                            Counts.format(snapshot.predicted()),
                            snapshot.allocations() == 1
                                    ? "1 recorded address"
                                    : Counts.format(snapshot.allocations()) + " recorded addresses"));
        }
        return lines;
    }

    private String moment() {
        int cursor = snapshot.worstMoment();
        String use = "%s was allocated and %s reserved."
                .formatted(Sizes.format(worst.allocatedBytes()), Sizes.format(worst.reservedBytes()));
        if (cursor == Trace.START) {
            return (snapshot.entries().isEmpty()
                            ? "When the snapshot was taken, "
                            : "At the peak, where the recording begins, ")
                    + use;
        }
        Entry entry = run.trace().get(cursor);
        String step = Counts.format(entry.step());
        if (entry.event() instanceof PoolEvent.OutOfMemory failure) {
            int failures = run.history().demand().failed().size();
            return "Out of memory%s at step %s: %s asked for %s, while %s"
                    .formatted(
                            failures > 1 ? " " + Counts.format(failures) + " times, last" : "",
                            step,
                            new CacheWords(worst).asker(failure.name()),
                            Sizes.format(failure.noFit().requested()),
                            use);
        }
        return "At the peak, step %s, %s".formatted(step, use);
    }

    /** Free blocks cannot join across blocks in use, and their segments cannot go back to the card. */
    private String unusable() {
        long pinned = worst.cachedBytes() - worst.idleBytes();
        if (worst.cachedBytes() == 0) {
            return "Nothing was reserved but unallocated.";
        }
        String cached = "%s was reserved but unallocated".formatted(Sizes.format(worst.cachedBytes()));
        if (pinned == 0) {
            return cached + ", all in wholly free segments, which empty_cache() gives back.";
        }
        List<AddressMap> shared = worst.cachedSegments().stream()
                .filter(segment -> !segment.isIdle())
                .map(CachedSegment::pieces)
                .toList();
        return "%s. %s lay beside blocks in use, in %s, unusable for any request over %s (external fragmentation)."
                .formatted(
                        cached,
                        worst.idleBytes() == 0 ? "All of it" : "Of that, " + Sizes.format(pinned),
                        Counts.of(
                                shared.stream().mapToInt(AddressMap::holeCount).sum(), "free block"),
                        Sizes.format(shared.stream()
                                .mapToLong(AddressMap::largestHole)
                                .max()
                                .orElseThrow()));
    }

    private String row(long bytes, int blocks, String holder) {
        return "  %8s %4s  %s (%s)"
                .formatted(
                        Sizes.format(bytes),
                        Counts.percent((double) bytes / worst.allocatedBytes()),
                        holder,
                        Counts.of(blocks, "block"));
    }
}
