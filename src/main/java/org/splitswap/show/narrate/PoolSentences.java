package org.splitswap.show.narrate;

import static org.splitswap.base.Sizes.exact;
import static org.splitswap.base.Sizes.format;

import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.memory.buddy.Roots;
import org.splitswap.runtime.memory.buddy.Subtree;
import org.splitswap.show.narrate.pool.CommonSentences;

/** Sentences for the pool's events. Addresses are always exact. */
public final class PoolSentences {
    private PoolSentences() {}

    static String opening(PoolLayout layout) {
        String roots = new Roots(layout).count() == 1
                ? "one free block"
                : Counts.format(new Roots(layout).count()) + " free roots, which never merge";
        return "The %s pool starts as %s. Blocks are powers of two from %s to %s."
                .formatted(format(layout.size()), roots, format(layout.minBlock()), format(layout.maxBlock()));
    }

    /** The sentence of an event in a step of a run, given the pool after it. */
    static String of(PoolEvent event, BuddyState after, Run run, int step) {
        if (event instanceof PoolEvent.RoundUp request) {
            return roundUp(request);
        }
        if (event instanceof BuddyEvent.Split split) {
            return split(split);
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            return allocate(allocate);
        }

        if (event instanceof PoolEvent.Free free) {
            Extent extent = free.block().extent();
            return "%s %s, so %s is free%s."
                    .formatted(
                            free.block().name(),
                            free.outgrown() ? "is now in its larger block" : "gives its memory back",
                            the(extent),
                            after.roots().isBlock(extent.parent()) ? ", and may merge with its buddy" : "");
        }

        if (event instanceof BuddyEvent.BuddyTest test) {
            return buddyTest(test, after);
        }
        if (!(event instanceof BuddyEvent)) {
            return CommonSentences.of(event, after);
        }
        Extent merged = ((BuddyEvent.Merge) event).extent();
        return "Both %s buddies, at %s and %s, are free, so they merge into %s."
                .formatted(
                        format(merged.size() / 2),
                        exact(merged.offset()),
                        exact(merged.upper().offset()),
                        the(merged));
    }

    /** "the 128K block at 256K". */
    public static String the(Extent extent) {
        return "the %s block at %s".formatted(format(extent.size()), exact(extent.offset()));
    }

    private static String roundUp(PoolEvent.RoundUp request) {
        String asks = request.name() + " asks for " + format(request.requested());
        if (request.requested() == request.blockSize()) {
            return asks + ", which is already a power of two, so nothing is rounded.";
        }
        return request.blockSize() > Sizes.ceilPowerOfTwo(request.requested())
                ? "%s. No block is smaller than %s, so the request is rounded up to that."
                        .formatted(asks, format(request.blockSize()))
                : "%s. Blocks are powers of two, so the request is rounded up to %s."
                        .formatted(asks, format(request.blockSize()));
    }

    private static String split(BuddyEvent.Split split) {
        Extent extent = split.extent();
        String halves = "two %s buddies, at %s and %s"
                .formatted(
                        format(extent.size() / 2),
                        exact(extent.offset()),
                        exact(extent.upper().offset()));
        return switch (split.reason()) {
            case BEST_FIT ->
                "No %s block is free for %s. The smallest free one that fits is %s, so it splits into %s."
                        .formatted(format(split.wanted()), split.name(), the(extent), halves);
            case STILL_TOO_LARGE ->
                "%s is still more than the %s that %s needs, so the lower half splits again, into %s."
                        .formatted(format(extent.size()), format(split.wanted()), split.name(), halves);
            case MAKING_ROOM ->
                "%s is moving into part of %s, so that splits into %s.".formatted(split.name(), the(extent), halves);
        };
    }

    private static String allocate(PoolEvent.Allocate allocate) {
        Block block = allocate.block();
        String why = allocate.splits() == 0
                ? "the lowest free one of just that size, so nothing splits"
                : "after %s, because no free block was that size".formatted(Counts.of(allocate.splits(), "split"));
        String waste = block.rounding() == 0
                ? "Nothing is lost to rounding."
                : "It asked for %s, so %s is lost to rounding."
                        .formatted(format(block.requested()), format(block.rounding()));
        return "%s %s %s, %s. %s"
                        .formatted(
                                block.name(), block.reserved() ? "reserves" : "takes", the(block.extent()), why, waste)
                + (block.reserved() ? " It will never move." : "");
    }

    private static String buddyTest(BuddyEvent.BuddyTest test, BuddyState pool) {
        Extent extent = test.extent();
        Extent buddy = extent.buddy();
        String where = "The free %s block at %s has its buddy at %s XOR %s = %s"
                .formatted(
                        format(extent.size()),
                        exact(extent.offset()),
                        exact(extent.offset()),
                        exact(extent.size()),
                        exact(buddy.offset()));
        return switch (test.verdict()) {
            case ROOT ->
                extent.size() == pool.layout().size()
                        ? "The free %s block is the whole pool, so there is nothing left to merge."
                                .formatted(format(extent.size()))
                        : "Merging stops at %s: it is a root, and roots have no buddy.".formatted(the(extent));
            case FREE -> where + ". That is free and whole, so the two can merge.";
            case IN_USE ->
                "%s. %s is using that, so they cannot merge.%s"
                        .formatted(
                                where,
                                pool.subtreeAt(buddy).block().orElseThrow().name(),
                                otherNeighbour(extent, pool));
            case SPLIT ->
                "%s. That is split and partly in use, so they cannot merge.%s"
                        .formatted(where, otherNeighbour(extent, pool));
        };
    }

    /** Points out a free block of the same size on the other side, which students expect to merge. */
    private static String otherNeighbour(Extent extent, BuddyState pool) {
        Extent other = new Extent(2 * extent.offset() - extent.buddy().offset(), extent.size());
        if (other.offset() < 0 || other.end() > pool.layout().size()) {
            return "";
        }
        Subtree neighbour = pool.subtreeAt(other);
        return neighbour.isFree() && neighbour.extent().equals(other)
                ? " Its neighbour at %s is free, but is not its buddy.".formatted(exact(other.offset()))
                : "";
    }
}
