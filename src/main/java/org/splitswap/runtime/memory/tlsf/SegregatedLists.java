package org.splitswap.runtime.memory.tlsf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.LongMap;
import org.splitswap.runtime.memory.PoolLayout;

/**
 * A free list for each {@link SizeClass}, and the two levels of bitmaps that say which lists have a hole. It is immutable.
 * A second-level bit is set exactly when its list is not empty, and a first-level bit when its second level is not 0.
 */
public final class SegregatedLists {
    /** The lists of one power of two. */
    private record Level(int bitmap, List<LongMap<Extent>> lists) {
        static final Level EMPTY = new Level(0, Collections.nCopies(SizeClass.PARTS, LongMap.empty()));
    }

    /** Ranks start in the middle, and count down for LIFO and up for FIFO. */
    private static final long MIDDLE_RANK = Long.MAX_VALUE / 2;

    private final Conventions.FreeList order;
    private final long firstLevel;
    private final List<Level> levels;

    /** Each hole's place in its list, by address. In address order there is no need of it. */
    private final LongMap<Long> ranks;

    private final long insertions;

    private SegregatedLists(
            Conventions.FreeList order, long firstLevel, List<Level> levels, LongMap<Long> ranks, long insertions) {
        this.order = order;
        this.firstLevel = firstLevel;
        this.levels = levels;
        this.ranks = ranks;
        this.insertions = insertions;
    }

    static SegregatedLists empty(PoolLayout layout) {
        Conventions.FreeList order =
                switch (layout.conventions().freeList()) {
                    case LIFO, FIFO -> layout.conventions().freeList();
                    case ADDRESS, SMALLEST_FIRST, LARGEST_FIRST -> Conventions.FreeList.ADDRESS;
                };
        int levels = SizeClass.of(Math.min(layout.size(), layout.maxBlock())).first() + 1;
        return new SegregatedLists(order, 0, Collections.nCopies(levels, Level.EMPTY), LongMap.empty(), 0);
    }

    /** The first class from one upwards whose list has a hole. However many holes there are, it reads three words at most. */
    public Optional<SizeClass> firstFrom(SizeClass wanted) {
        int first = wanted.first();
        int parts = secondLevel(first) & (-1 << wanted.second());
        if (parts == 0) {
            long higher = firstLevel & (-2L << first);
            if (higher == 0) {
                return Optional.empty();
            }
            first = Long.numberOfTrailingZeros(higher);
            parts = secondLevel(first);
        }
        return Optional.of(new SizeClass(first, Integer.numberOfTrailingZeros(parts)));
    }

    public long firstLevel() {
        return firstLevel;
    }

    public int secondLevel(int first) {
        return level(first).bitmap();
    }

    /** How many first levels a hole of this pool can be in. */
    public int levels() {
        return levels.size();
    }

    /** The order within each list: by address, LIFO or FIFO. */
    public Conventions.FreeList order() {
        return order;
    }

    /** The holes of a class, head first. */
    public LongMap<Extent> list(SizeClass sizeClass) {
        return level(sizeClass.first()).lists().get(sizeClass.second());
    }

    /** All holes, in an order in which inserting them gives these lists again. */
    public List<Extent> inOrderOfInsertion() {
        List<Extent> all = levels.stream()
                .flatMap(level -> level.lists().stream())
                .flatMap(list -> list.values().stream())
                .collect(Collectors.toCollection(ArrayList::new));
        if (order == Conventions.FreeList.LIFO) {
            Collections.reverse(all);
        }
        return all;
    }

    SegregatedLists with(Extent hole) {
        SizeClass sizeClass = SizeClass.of(hole.size());
        if (order == Conventions.FreeList.ADDRESS) {
            return with(sizeClass, list(sizeClass).with(hole.offset(), hole), ranks);
        }
        long rank = MIDDLE_RANK + (order == Conventions.FreeList.LIFO ? -insertions : insertions);
        return with(sizeClass, list(sizeClass).with(rank, hole), ranks.with(hole.offset(), rank));
    }

    SegregatedLists without(Extent hole) {
        SizeClass sizeClass = SizeClass.of(hole.size());
        if (order == Conventions.FreeList.ADDRESS) {
            return with(sizeClass, list(sizeClass).without(hole.offset()), ranks);
        }
        LongMap<Long> rest = ranks.without(hole.offset());
        return with(sizeClass, list(sizeClass).without(ranks.get(hole.offset()).orElseThrow()), rest);
    }

    private SegregatedLists with(SizeClass sizeClass, LongMap<Extent> list, LongMap<Long> newRanks) {
        Level old = level(sizeClass.first());
        int secondBit = 1 << sizeClass.second();
        int bitmap = list.isEmpty() ? old.bitmap() & ~secondBit : old.bitmap() | secondBit;
        long firstBit = 1L << sizeClass.first();
        return new SegregatedLists(
                order,
                bitmap == 0 ? firstLevel & ~firstBit : firstLevel | firstBit,
                replace(levels, sizeClass.first(), new Level(bitmap, replace(old.lists(), sizeClass.second(), list))),
                newRanks,
                insertions + 1);
    }

    private Level level(int first) {
        return first < levels.size() ? levels.get(first) : Level.EMPTY;
    }

    private static <T> List<T> replace(List<T> all, int index, T one) {
        List<T> copy = new ArrayList<>(all);
        copy.set(index, one);
        return copy;
    }
}
