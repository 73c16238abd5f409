package org.splitswap.runtime.memory.fit;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;

/**
 * A free list in any order but that of its addresses: a remainder keeps its hole's place,
 * and the list is put in order at each free, where ties keep their order and the freed block comes last.
 */
final class LinkedHoles implements HoleList {
    private static final Comparator<HoleTree.Listed> BY_ADDRESS = (a, b) -> Long.compare(a.offset(), b.offset());

    private final Conventions.FreeList order;
    private final HoleTree inOrder;
    private final HoleTree byAddress;

    /** Smallest first, and then as in the list. Only best fit pays for this. */
    private final @Nullable HoleTree bySize;

    /** Above every stamp so far, and its negative below. */
    private final long clock;

    private LinkedHoles(
            Conventions.FreeList order, HoleTree inOrder, HoleTree byAddress, @Nullable HoleTree bySize, long clock) {
        this.order = order;
        this.inOrder = inOrder;
        this.byAddress = byAddress;
        this.bySize = bySize;
        this.clock = clock;
    }

    /** A list of these holes as they are given, which the next free sorts if it is to be sorted by size. */
    static LinkedHoles of(PoolLayout layout, List<Extent> holes) {
        Conventions.FreeList order = layout.conventions().freeList();
        Comparator<HoleTree.Listed> inOrder =
                switch (order) {
                    case ADDRESS -> throw new IllegalArgumentException("the map is in that order already");
                    case LIFO, FIFO -> (a, b) -> Long.compare(a.stamp(), b.stamp());
                    case SMALLEST_FIRST ->
                        Comparator.comparingLong(HoleTree.Listed::sortedSize).thenComparingLong(HoleTree.Listed::stamp);
                    case LARGEST_FIRST ->
                        Comparator.<HoleTree.Listed>comparingLong(hole -> -hole.sortedSize())
                                .thenComparingLong(HoleTree.Listed::stamp);
                };
        HoleTree bySize = layout.allocator() == AllocatorKind.BEST_FIT
                ? new HoleTree(
                        (a, b) -> a.size() == b.size() ? inOrder.compare(a, b) : Long.compare(a.size(), b.size()))
                : null;
        LinkedHoles list = new LinkedHoles(order, new HoleTree(inOrder), new HoleTree(BY_ADDRESS), bySize, 1);
        for (Extent hole : holes) {
            list = list.with(new HoleTree.Listed(hole, 0, list.clock));
        }
        return list;
    }

    @Override
    public int size() {
        return inOrder.size();
    }

    @Override
    public Extent get(int index) {
        return inOrder.get(index).extent();
    }

    @Override
    public int indexAt(long address) {
        int below = byAddress.countWhile(hole -> hole.extent().end() <= address);
        return below == size() ? 0 : inOrder.indexOf(byAddress.get(below));
    }

    @Override
    public Optional<Extent> firstWith(long bytes, long address) {
        int found = inOrder.firstWith(bytes, indexAt(address));
        found = found >= 0 ? found : inOrder.firstWith(bytes, 0);
        return found < 0 ? Optional.empty() : Optional.of(get(found));
    }

    /** The smallest hole that has so many bytes, and the first on a tie. */
    Optional<Extent> smallestWith(long bytes) {
        HoleTree sizes = requireNonNull(bySize);
        int tooSmall = sizes.countWhile(hole -> hole.size() < bytes);
        return tooSmall == size()
                ? Optional.empty()
                : Optional.of(sizes.get(tooSmall).extent());
    }

    /** With so many bytes taken from the front of a hole. The remainder keeps its place. */
    LinkedHoles cut(Extent hole, long bytes) {
        HoleTree.Listed old = find(hole);
        if (bytes == hole.size()) {
            return changed(tree -> tree.without(old));
        }
        HoleTree.Listed rest = new HoleTree.Listed(
                new Extent(hole.offset() + bytes, hole.size() - bytes), old.sortedSize(), old.stamp());
        return changed(
                tree -> tree.replacing(old, rest), tree -> tree.without(old).with(rest));
    }

    /** With a hole that has just been freed. */
    LinkedHoles freeing(Extent hole) {
        LinkedHoles sorted = sorted();
        return sorted.with(new HoleTree.Listed(
                hole, hole.size(), order == Conventions.FreeList.LIFO ? -sorted.clock : sorted.clock));
    }

    LinkedHoles without(Extent hole) {
        HoleTree.Listed old = find(hole);
        return changed(tree -> tree.without(old));
    }

    /**
     * A stable sort, which need move only the remainders. Each was larger when it got its place, so among holes of its new
     * size it comes last if the smallest are first, and first if the largest are.
     */
    private LinkedHoles sorted() {
        boolean largestFirst = order == Conventions.FreeList.LARGEST_FIRST;
        if (!largestFirst && order != Conventions.FreeList.SMALLEST_FIRST) {
            return this;
        }
        List<HoleTree.Listed> remainders = inOrder.unsorted();
        if (largestFirst) {
            Collections.reverse(remainders);
        }
        LinkedHoles list = this;
        for (HoleTree.Listed old : remainders) {
            list = list.changed(tree -> tree.without(old));
            list = list.with(new HoleTree.Listed(old.extent(), old.size(), largestFirst ? -list.clock : list.clock));
        }
        return list;
    }

    private HoleTree.Listed find(Extent hole) {
        return byAddress.get(byAddress.countWhile(other -> other.offset() < hole.offset()));
    }

    private LinkedHoles with(HoleTree.Listed hole) {
        return changed(tree -> tree.with(hole));
    }

    private LinkedHoles changed(UnaryOperator<HoleTree> change) {
        return changed(change, change);
    }

    private LinkedHoles changed(UnaryOperator<HoleTree> change, UnaryOperator<HoleTree> changeBySize) {
        return new LinkedHoles(
                order,
                change.apply(inOrder),
                change.apply(byAddress),
                bySize == null ? null : changeBySize.apply(bySize),
                clock + 1);
    }
}
