package org.splitswap.show.narrate;

import java.util.OptionalInt;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.memory.buddy.Subtree;
import org.splitswap.show.narrate.pool.BuddyNotation;
import org.splitswap.show.narrate.pool.CommonSentences;
import org.splitswap.show.narrate.pool.Notation;

/** Sentences for a buddy pool's events, given the pool after them. Addresses are always exact. */
final class PoolSentences {
    private final BuddyState pool;
    private final Conventions conventions;
    private final Notation notation;
    private final BuddyNotation orders;

    PoolSentences(BuddyState pool) {
        this.pool = pool;
        conventions = pool.layout().conventions();
        notation = Notation.of(pool.layout());
        orders = new BuddyNotation(pool.layout());
    }

    String opening() {
        PoolLayout layout = pool.layout();
        long roots = pool.roots().count();
        return "The %s pool starts as %s%s. Blocks are powers of two from %s to %s."
                        .formatted(
                                notation.sized(layout.size()),
                                roots == 1 ? "one free block" : Counts.format(roots) + " free roots",
                                (conventions.base() == 0 ? "" : " from address " + notation.address(0))
                                        + (roots == 1 ? "" : ", which never merge"),
                                orders.sizeAndOrder(layout.minBlock()),
                                orders.sizeAndOrder(layout.maxBlock()))
                + (conventions.page().isPresent() ? " A page is " + Sizes.format(orders.unit()) + "." : "")
                + (conventions.header() > 0
                        ? " Each block begins with a header of " + notation.size(conventions.header()) + "."
                        : "");
    }

    String of(PoolEvent event) {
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
            return "%s %s, so %s is free%s.%s"
                    .formatted(
                            free.block().name(),
                            free.outgrown() ? "is now in its larger block" : "gives its memory back",
                            notation.the(free.extent()),
                            pool.roots().isBlock(free.extent().parent()) ? ", and may merge with its buddy" : "",
                            joinsList());
        }
        if (event instanceof BuddyEvent.BuddyTest test) {
            return buddyTest(test);
        }
        if (event instanceof BuddyEvent.Merge merge) {
            return "Both %s, are free, so they merge (coalesce) into %s.%s"
                    .formatted(halves(merge.extent()), notation.the(merge.extent()), joinsList());
        }
        return CommonSentences.of(event, pool);
    }

    /** A sentence, after a space, on where a free block goes in a list that is not by address. */
    String joinsList() {
        return switch (conventions.freeList()) {
            case LIFO -> " It goes to the head of its free list.";
            case FIFO -> " It goes to the tail of its free list.";
            default -> "";
        };
    }

    /** Why one free block is taken and not another of its size, after a comma; nothing for the lowest address. */
    String headOfList() {
        return conventions.freeList() == Conventions.FreeList.ADDRESS
                ? ""
                : ", at the head of its %s list"
                        .formatted(conventions.freeList().name());
    }

    private String roundUp(PoolEvent.RoundUp request) {
        long needs = PoolLayout.roundUp(request.requested(), conventions.align()) + conventions.header();
        boolean asAsked = needs == request.requested();
        String asks = asAsked
                ? request.name() + " asks for " + notation.size(needs)
                : CommonSentences.asks(request.name(), request.requested(), pool.layout());
        String block = orders.sizeAndOrder(request.blockSize());
        if (needs == request.blockSize()) {
            OptionalInt order = conventions.page().isPresent() ? orders.order(needs) : OptionalInt.empty();
            return asks
                    + ", which is already a power of two, so nothing %sis rounded.".formatted(asAsked ? "" : "more ")
                    + (order.isPresent() ? " That is order " + order.getAsInt() + "." : "");
        }
        return request.blockSize() > Sizes.ceilPowerOfTwo(needs)
                ? "%s. No block is smaller than %s, so the request is rounded up to that.".formatted(asks, block)
                : "%s. Blocks are powers of two, so the request is rounded up to %s.".formatted(asks, block);
    }

    private String split(BuddyEvent.Split split) {
        Extent extent = split.extent();
        return switch (split.reason()) {
            case BEST_FIT ->
                "No %s block is free for %s. The smallest free one that fits is %s%s, so it splits into two %s."
                        .formatted(
                                notation.sized(split.wanted()),
                                split.name(),
                                notation.the(extent),
                                headOfList(),
                                halves(extent));
            case STILL_TOO_LARGE ->
                "%s is still more than the %s that %s needs, so the %s half splits again, into two %s."
                        .formatted(
                                notation.size(extent.size()),
                                notation.size(split.wanted()),
                                split.name(),
                                Keywords.of(conventions.keep()),
                                halves(extent));
            case MAKING_ROOM ->
                "%s is moving into part of %s, so that splits into two %s."
                        .formatted(split.name(), notation.the(extent), halves(extent));
        };
    }

    private String halves(Extent whole) {
        return "%s buddies, at %s and %s"
                .formatted(
                        notation.sized(whole.size() / 2),
                        notation.address(whole.offset()),
                        notation.address(whole.upper().offset()));
    }

    private String allocate(PoolEvent.Allocate allocate) {
        Block block = allocate.block();
        String why = allocate.splits() > 0
                ? ", after %s, because no free block was that size".formatted(Counts.of(allocate.splits(), "split"))
                : (headOfList().isEmpty() ? ", the lowest free one of just that size" : headOfList())
                        + ", so nothing splits";
        String waste =
                block.rounding() == 0 ? " It has no internal fragmentation." : CommonSentences.waste(block, notation);
        return "%s %s %s%s.%s"
                        .formatted(
                                block.name(),
                                block.reserved() ? "reserves" : "takes",
                                notation.the(block.extent()),
                                why,
                                waste)
                + (conventions.header() > 0
                        ? " That counts the header, after which its data starts at %s."
                                .formatted(notation.address(block.offset() + conventions.header()))
                        : "")
                + (block.reserved() ? " It will never move." : "");
    }

    private String buddyTest(BuddyEvent.BuddyTest test) {
        Extent extent = test.extent();
        String where = "The free %s block at %s has its buddy at %s"
                .formatted(notation.sized(extent.size()), notation.address(extent.offset()), orders.xor(extent));
        return switch (test.verdict()) {
            case ROOT ->
                extent.size() == pool.layout().size()
                        ? "The free %s block is the whole pool, so there is nothing left to merge."
                                .formatted(notation.sized(extent.size()))
                        : "Merging stops at %s: it is a root, and roots have no buddy.".formatted(notation.the(extent));
            case FREE -> where + ". That is free and whole, so the two can merge.";
            case IN_USE ->
                "%s. %s is using that, so they cannot merge.%s"
                        .formatted(
                                where,
                                pool.subtreeAt(extent.buddy())
                                        .block()
                                        .orElseThrow()
                                        .name(),
                                otherNeighbour(extent));
            case SPLIT ->
                "%s. That is split and partly in use, so they cannot merge.%s".formatted(where, otherNeighbour(extent));
        };
    }

    /** Points out a free block of the same size on the other side, which students expect to merge. */
    private String otherNeighbour(Extent extent) {
        Extent other = new Extent(2 * extent.offset() - extent.buddy().offset(), extent.size());
        if (other.offset() < 0 || other.end() > pool.layout().size()) {
            return "";
        }
        Subtree neighbour = pool.subtreeAt(other);
        return neighbour.isFree() && neighbour.extent().equals(other)
                ? " Its neighbour at %s is free, but is not its buddy.".formatted(notation.address(other.offset()))
                : "";
    }
}
