package org.splitswap.runtime.memory.caching;

import java.util.List;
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
        largestHole = Math.max(
                segment.pieces().largestHole(),
                Math.max(lower == null ? 0 : lower.largestHole, upper == null ? 0 : upper.largestHole));
    }

    /** The last segment that starts at or below an address. */
    static @Nullable CachedSegment floor(@Nullable SegmentTree top, long address) {
        CachedSegment found = null;
        for (SegmentTree node = top; node != null; node = node.offset <= address ? node.upper : node.lower) {
            found = node.offset <= address ? node.segment : found;
        }
        return found;
    }

    /** With a segment in place of any that starts at the same address. */
    static SegmentTree with(@Nullable SegmentTree node, CachedSegment segment) {
        long address = segment.extent().offset();
        if (node == null) {
            return new SegmentTree(null, segment, null);
        }
        if (address == node.offset) {
            return new SegmentTree(node.lower, segment, node.upper);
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
