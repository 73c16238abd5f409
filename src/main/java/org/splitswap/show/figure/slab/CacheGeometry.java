package org.splitswap.show.figure.slab;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.LongMap;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.slab.Slab;
import org.splitswap.runtime.memory.slab.SlabCache;
import org.splitswap.runtime.memory.slab.SlabEvent;
import org.splitswap.runtime.memory.slab.SlabState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Rect;

/**
 * Where the caches and their slabs lie at one event. A picture between two events blends two of these, so slabs glide from
 * list to list.
 *
 * @param rows by object size
 * @param slabs by address
 * @param more how many slabs of each list there is no room for
 * @param hiddenCaches how many caches there is no room for
 * @param focus the object size that the step is about, or 0
 */
record CacheGeometry(
        SortedMap<Long, Rect> rows, SortedMap<Long, Rect> slabs, List<More> more, int hiddenCaches, long focus) {
    /** The place of a count such as "+ 12". */
    record More(Rect rect, int slabs) {}

    private static final double LEAST_ROW = 16;
    private static final double MOST_ROW = 88;
    private static final double LEAST_SLAB = 96;
    private static final double COUNT_WIDTH = 44;

    /** A request for pages takes a split for each order, and so this looks back far enough to find its class. */
    private static final int LOOK_BACK = 48;

    static CacheGeometry of(Rect area, Viewpoint viewpoint, int cursor, SlabState pool) {
        long focus = focusAt(viewpoint, cursor, pool);
        TreeSet<Long> sizes =
                pool.caches().stream().map(SlabCache::objectSize).collect(Collectors.toCollection(TreeSet::new));
        if (focus > 0) {
            sizes.add(focus);
        }
        int room = Math.min(sizes.size(), Math.max(1, (int) (area.height() / LEAST_ROW)));
        int first =
                Math.max(0, Math.min(sizes.size() - room, sizes.headSet(focus).size() - room / 2));
        double height = Math.min(MOST_ROW, area.height() / Math.max(1, room));
        Optional<Extent> page = viewpoint
                .eventAt(cursor)
                .flatMap(event -> event instanceof PoolEvent change ? change.place() : Optional.empty())
                .flatMap(place -> pool.slabAt(place.offset()))
                .map(Slab::page);
        CacheGeometry geometry =
                new CacheGeometry(new TreeMap<>(), new TreeMap<>(), new ArrayList<>(), sizes.size() - room, focus);
        for (long size : List.copyOf(sizes).subList(first, first + room)) {
            Rect row = area.band(area.y() + geometry.rows.size() * height, height);
            geometry.rows.put(size, row);
            for (Slab.Fill fill : Slab.Fill.values()) {
                geometry.lay(pool.cache(size).list(fill), column(row, fill).inset(5, Math.min(4, height / 12)), page);
            }
        }
        return geometry;
    }

    /** Partial slabs get the most room, since it is there that objects come and go. */
    static Rect column(Rect row, Slab.Fill fill) {
        double partial = row.x() + 0.31 * row.width();
        double empty = row.x() + 0.76 * row.width();
        return switch (fill) {
            case FULL -> row.across(row.x(), partial);
            case PARTIAL -> row.across(partial, empty);
            case EMPTY -> row.across(empty, row.right());
        };
    }

    /** The head of a list, and the slab that the event is about even if it lies further on. */
    private void lay(LongMap<Extent> list, Rect cell, Optional<Extent> needed) {
        boolean crowded = list.size() > Math.max(1, (int) (cell.width() / LEAST_SLAB));
        double room = cell.width() - (crowded ? COUNT_WIDTH : 0);
        List<Extent> shown = new ArrayList<>(list.first(Math.max(1, (int) (room / LEAST_SLAB))));
        if (needed.isPresent()
                && !shown.contains(needed.get())
                && list.get(needed.get().offset()).isPresent()) {
            shown.set(shown.size() - 1, needed.get());
        }
        for (int index = 0; index < shown.size(); index++) {
            double width = (room + 6) / shown.size();
            slabs.put(
                    shown.get(index).offset(),
                    cell.across(cell.x() + index * width, cell.x() + (index + 1) * width - 6));
        }
        if (crowded) {
            more.add(new More(cell.across(cell.x() + room, cell.right() + 4), list.size() - shown.size()));
        }
    }

    private static long focusAt(Viewpoint viewpoint, int cursor, SlabState pool) {
        int index = cursor;
        while (index > cursor - LOOK_BACK && viewpoint.eventAt(index).orElse(null) instanceof BuddyEvent) {
            index--;
        }
        long size = viewpoint.eventAt(index).map(CacheGeometry::sizeOf).orElse(0L);
        return pool.classes().isObject(size) ? size : 0;
    }

    private static long sizeOf(Event event) {
        if (event instanceof PoolEvent.RoundUp request) {
            return request.blockSize();
        }
        if (event instanceof PoolEvent.OnBlock change) {
            return change.block().size();
        }
        if (event instanceof PoolEvent.OutOfMemory failure) {
            return failure.noFit().blockSize();
        }
        return event instanceof SlabEvent.OfCache own ? own.objectSize() : 0;
    }
}
