package org.splitswap.runtime.memory.caching;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolView;

/**
 * Segments by address, as a persistent treap: a search tree that is also a heap of scrambled addresses, which keeps it
 * shallow. Each node sums up all that is below it. The empty tree is null.
 */
final class SegmentTree {
    final CachedSegment segment;
    final @Nullable SegmentTree lower;
    final @Nullable SegmentTree upper;
    final long offset;
    final int count;
    final long reservedBytes;
    final long allocatedBytes;
    final long idleBytes;
    final long largestHole;
    private final long ownLargestHole;

    private SegmentTree(@Nullable SegmentTree lower, CachedSegment segment, @Nullable SegmentTree upper) {
        this.lower = lower;
        this.segment = segment;
        this.upper = upper;
        offset = segment.extent().offset();
        long size = segment.extent().size();
        count = 1 + (lower == null ? 0 : lower.count) + (upper == null ? 0 : upper.count);
        reservedBytes = size + (lower == null ? 0 : lower.reservedBytes) + (upper == null ? 0 : upper.reservedBytes);
        allocatedBytes = segment.allocatedBytes()
                + (lower == null ? 0 : lower.allocatedBytes)
                + (upper == null ? 0 : upper.allocatedBytes);
        idleBytes = (segment.isIdle() ? size : 0)
                + (lower == null ? 0 : lower.idleBytes)
                + (upper == null ? 0 : upper.idleBytes);
        ownLargestHole = segment.pieces().largestHole();
        largestHole = largestOf(ownLargestHole, lower, upper);
    }

    /** A node above a segment whose blocks have changed. It adjusts its old sums, since reading its other side would miss the cache. */
    private SegmentTree(SegmentTree old, boolean inLower, SegmentTree before, SegmentTree after) {
        segment = old.segment;
        lower = inLower ? after : old.lower;
        upper = inLower ? old.upper : after;
        offset = old.offset;
        count = old.count;
        reservedBytes = old.reservedBytes;
        allocatedBytes = old.allocatedBytes + after.allocatedBytes - before.allocatedBytes;
        idleBytes = old.idleBytes + after.idleBytes - before.idleBytes;
        ownLargestHole = old.ownLargestHole;
        largestHole = before.largestHole < old.largestHole
                ? Math.max(old.largestHole, after.largestHole)
                : largestOf(ownLargestHole, lower, upper);
    }

    private static long largestOf(long own, @Nullable SegmentTree lower, @Nullable SegmentTree upper) {
        return Math.max(own, Math.max(lower == null ? 0 : lower.largestHole, upper == null ? 0 : upper.largestHole));
    }

    /** With other blocks in a segment that is here already. */
    SegmentTree changed(CachedSegment changed) {
        long address = changed.extent().offset();
        if (address == offset) {
            return new SegmentTree(lower, changed, upper);
        }
        SegmentTree side = Objects.requireNonNull(address < offset ? lower : upper);
        return new SegmentTree(this, address < offset, side, side.changed(changed));
    }

    /** The last segment that starts at or below an address. */
    static @Nullable CachedSegment floor(@Nullable SegmentTree top, long address) {
        SegmentTree found = null;
        for (SegmentTree node = top; node != null; node = node.offset <= address ? node.upper : node.lower) {
            found = node.offset <= address ? node : found;
        }
        return found == null ? null : found.segment;
    }

    /** With one more segment. */
    static SegmentTree with(@Nullable SegmentTree node, CachedSegment segment) {
        long address = segment.extent().offset();
        if (node == null) {
            return new SegmentTree(null, segment, null);
        }
        if (address < node.offset) {
            SegmentTree below = with(node.lower, segment);
            return below.outranks(node)
                    ? new SegmentTree(
                            below.lower, below.segment, new SegmentTree(below.upper, node.segment, node.upper))
                    : new SegmentTree(below, node.segment, node.upper);
        }
        SegmentTree above = with(node.upper, segment);
        return above.outranks(node)
                ? new SegmentTree(new SegmentTree(node.lower, node.segment, above.lower), above.segment, above.upper)
                : new SegmentTree(node.lower, node.segment, above);
    }

    static @Nullable SegmentTree without(@Nullable SegmentTree node, long address) {
        if (node == null) {
            return null;
        }
        if (address == node.offset) {
            return joined(node.lower, node.upper);
        }
        return address < node.offset
                ? new SegmentTree(without(node.lower, address), node.segment, node.upper)
                : new SegmentTree(node.lower, node.segment, without(node.upper, address));
    }

    static void addAll(@Nullable SegmentTree node, List<CachedSegment> found) {
        if (node != null) {
            addAll(node.lower, found);
            found.add(node.segment);
            addAll(node.upper, found);
        }
    }

    /** See {@link PoolView#patches}. */
    static void addPatches(@Nullable SegmentTree node, Extent range, long grain, List<Patch> found) {
        if (node == null) {
            return;
        }
        Extent span = node.span();
        if (span.end() <= range.offset() || span.offset() >= range.end()) {
            return;
        }
        if (node.count > 1 && span.size() <= grain) {
            found.add(new Patch(span, Optional.empty(), span.size() - node.allocatedBytes, 2));
            return;
        }
        addPatches(node.lower, range, grain, found);
        found.addAll(node.segment.pieces().patches(range, grain));
        addPatches(node.upper, range, grain, found);
    }

    /** From the start of the first segment to the end of the last. */
    private Extent span() {
        SegmentTree first = this;
        while (first.lower != null) {
            first = first.lower;
        }
        SegmentTree last = this;
        while (last.upper != null) {
            last = last.upper;
        }
        return new Extent(first.offset, last.segment.extent().end() - first.offset);
    }

    private static @Nullable SegmentTree joined(@Nullable SegmentTree lower, @Nullable SegmentTree upper) {
        if (lower == null || upper == null) {
            return lower == null ? upper : lower;
        }
        return lower.outranks(upper)
                ? new SegmentTree(lower.lower, lower.segment, joined(lower.upper, upper))
                : new SegmentTree(joined(lower, upper.lower), upper.segment, upper.upper);
    }

    private boolean outranks(SegmentTree other) {
        return scrambled(offset) > scrambled(other.offset);
    }

    private static long scrambled(long address) {
        return new SplittableRandom(address).nextLong();
    }
}
