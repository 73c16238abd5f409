package org.splitswap.runtime.memory.buddy;

import java.util.List;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.LongMap;
import org.splitswap.runtime.memory.PoolLayout;

/**
 * The free list of each order. By address, the tree is the lists already, and only their lengths are kept here. Under
 * {@code lifo} or {@code fifo}, each free block gets a ticket as it joins its list, and the lowest ticket is the head.
 */
final class FreeLists {
    /** Halfway up, so that tickets can count in either direction. */
    private static final long FIRST_TICKET = 1L << 61;

    private final Conventions.FreeList rule;

    /** By the logarithm of the block size. */
    private final int[] lengths;

    /** By block size, and then by ticket. */
    private final LongMap<LongMap<Extent>> lists;

    /** By offset. */
    private final LongMap<Long> tickets;

    private final long issued;

    private FreeLists(
            Conventions.FreeList rule,
            int[] lengths,
            LongMap<LongMap<Extent>> lists,
            LongMap<Long> tickets,
            long issued) {
        this.rule = rule;
        this.lengths = lengths;
        this.lists = lists;
        this.tickets = tickets;
        this.issued = issued;
    }

    /** The lists that have these blocks, each in the order given. */
    static FreeLists of(PoolLayout layout, List<Extent> free) {
        int[] lengths = new int[Sizes.order(layout.maxBlock()) + 1];
        return new FreeLists(layout.conventions().freeList(), lengths, LongMap.empty(), LongMap.empty(), 0)
                .changed(List.of(), free);
    }

    /** Without some blocks, and with others. Those that join together keep their order, at the head or at the tail. */
    FreeLists changed(List<Extent> leaving, List<Extent> joining) {
        int[] newLengths = lengths.clone();
        count(leaving, -1, newLengths);
        count(joining, 1, newLengths);
        if (isByAddress()) {
            return new FreeLists(rule, newLengths, lists, tickets, issued);
        }
        LongMap<LongMap<Extent>> newLists = lists;
        LongMap<Long> newTickets = tickets;
        for (Extent block : leaving) {
            long ticket =
                    tickets.get(block.offset()).orElseThrow(() -> new IllegalArgumentException(block + " is not free"));
            newLists =
                    newLists.with(block.size(), listIn(newLists, block.size()).without(ticket));
            newTickets = newTickets.without(block.offset());
        }
        long newIssued = issued + joining.size();
        long ticket = rule == Conventions.FreeList.LIFO ? FIRST_TICKET - newIssued : FIRST_TICKET + issued;
        for (Extent block : joining) {
            newLists =
                    newLists.with(block.size(), listIn(newLists, block.size()).with(ticket, block));
            newTickets = newTickets.with(block.offset(), ticket++);
        }
        return new FreeLists(rule, newLengths, newLists, newTickets, newIssued);
    }

    boolean isByAddress() {
        return rule == Conventions.FreeList.ADDRESS;
    }

    int length(long size) {
        return Sizes.order(size) < lengths.length ? lengths[Sizes.order(size)] : 0;
    }

    /** The first blocks of a list that is not by address. */
    List<Extent> head(long size, int most) {
        return listIn(lists, size).first(most);
    }

    private void count(List<Extent> blocks, int change, int[] into) {
        for (int i = 0; i < blocks.size(); i++) {
            into[indexOf(blocks.get(i))] += change;
        }
    }

    private int indexOf(Extent block) {
        if (Sizes.order(block.size()) >= lengths.length) {
            throw new IllegalArgumentException(block + " is larger than a root");
        }
        return Sizes.order(block.size());
    }

    private static LongMap<Extent> listIn(LongMap<LongMap<Extent>> lists, long size) {
        return lists.get(size).orElseGet(LongMap::empty);
    }
}
