package org.splitswap.runtime.memory.fit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;

/** The fits as a textbook writes them, with a list that is walked and sorted. */
final class PlainFit {
    /** Where a request went, the size of its hole, and how many it looked at. */
    record Found(long offset, long hole, int searched) {}

    final List<Extent> list;
    private final PoolLayout layout;
    private long rover = -1;

    PlainFit(PoolLayout layout) {
        this.layout = layout;
        list = new ArrayList<>(GivenHoles.in(layout));
    }

    Optional<Found> allocate(long size) {
        AllocatorKind fit = layout.allocator();
        boolean byAddress = layout.conventions().freeList() == Conventions.FreeList.ADDRESS;
        int start = fit != AllocatorKind.NEXT_FIT
                ? 0
                : IntStream.range(0, list.size())
                        .filter(i -> byAddress
                                ? list.get(i).end() > rover
                                : list.get(i).contains(rover))
                        .findFirst()
                        .orElse(0);
        int chosen = -1;
        int searched = 0;
        while (searched < list.size()
                && (chosen < 0 || fit == AllocatorKind.BEST_FIT || fit == AllocatorKind.WORST_FIT)) {
            int at = (start + searched++) % list.size();
            long own = list.get(at).size();
            if (own >= size
                    && (chosen < 0
                            || (fit == AllocatorKind.BEST_FIT
                                    ? own < list.get(chosen).size()
                                    : own > list.get(chosen).size()))) {
                chosen = at;
            }
        }
        if (chosen < 0) {
            return Optional.empty();
        }
        Extent hole = list.remove(chosen);
        if (hole.size() > size) {
            list.add(chosen, new Extent(hole.offset() + size, hole.size() - size));
        }
        rover = byAddress
                ? hole.offset() + size
                : chosen < list.size() ? list.get(chosen).offset() : -1;
        return Optional.of(new Found(hole.offset(), hole.size(), searched));
    }

    void free(Extent block) {
        Extent hole = block;
        for (Extent other : List.copyOf(list)) {
            boolean touches = other.end() == block.offset() || other.offset() == block.end();
            if (layout.conventions().coalesce()
                    && touches
                    && other.offset() / layout.maxBlock() == block.offset() / layout.maxBlock()) {
                list.remove(other);
                hole = new Extent(Math.min(hole.offset(), other.offset()), hole.size() + other.size());
            }
        }
        list.add(layout.conventions().freeList() == Conventions.FreeList.LIFO ? 0 : list.size(), hole);
        list.sort(Comparator.comparingLong(each -> switch (layout.conventions().freeList()) {
            case ADDRESS -> each.offset();
            case SMALLEST_FIRST -> each.size();
            case LARGEST_FIRST -> -each.size();
            case LIFO, FIFO -> 0;
        }));
    }
}
