package org.splitswap.show.figure.fit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.fit.FitEvent;
import org.splitswap.runtime.memory.fit.FitState;
import org.splitswap.runtime.memory.fit.HoleList;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Rect;

/**
 * The part of the free list that is drawn at one cursor. A long list is cut down to the holes round what is happening.
 *
 * <p>An allocation is drawn on the list that it searched, so that the end of a step still shows why each hole was passed
 * over, and a hole that was used up keeps its box until the next event.
 *
 * @param listed the pool whose list this is
 * @param taken the block that has just been cut from the chosen hole
 */
record ListScene(FitState listed, Optional<FitEvent.HoleSearch> search, Optional<Block> taken, List<Cell> cells) {
    /** A box narrower than this cannot hold a size and an address. */
    private static final double LEAST_WIDTH = 84;

    private static final double MOST_WIDTH = 132;
    private static final double ARROW = 16;

    /** So many holes from a place in the list on. If that is more than one, {@code hole} is the first. */
    record Cell(int index, int count, Extent hole, Rect box) {
        boolean isHole() {
            return count == 1;
        }

        boolean overlaps(Extent other) {
            return isHole() && hole.offset() < other.end() && other.offset() < hole.end();
        }
    }

    static ListScene at(Viewpoint viewpoint, int cursor, Rect row) {
        Event event = viewpoint.eventAt(cursor).orElse(null);
        boolean settles = event instanceof PoolEvent.Allocate || event instanceof PoolEvent.OutOfMemory;
        Optional<FitEvent.HoleSearch> search = viewpoint
                .eventAt(settles ? cursor - 1 : cursor)
                .filter(FitEvent.HoleSearch.class::isInstance)
                .map(FitEvent.HoleSearch.class::cast);
        FitState listed = (FitState) viewpoint
                .run()
                .trace()
                .stateAt(Math.max(Trace.START, settles && search.isPresent() ? cursor - 1 : cursor))
                .pool();
        HoleList list = listed.freeList();
        List<Integer> wanted = new ArrayList<>();
        Optional<Extent> place = search.isPresent()
                ? search.get().chosen()
                : event instanceof PoolEvent change ? change.place() : Optional.empty();
        place.ifPresent(extent -> wanted.add(list.indexAt(extent.offset())));
        wanted.add(listed.searchStart());
        return new ListScene(
                listed,
                search,
                search.isPresent() && event instanceof PoolEvent.Allocate made
                        ? Optional.of(made.block())
                        : Optional.empty(),
                cells(list, wanted, row));
    }

    /** The hole as it is now: for the chosen one, once it is cut, the remainder, which may have no size. */
    Extent now(Cell cell) {
        return taken.filter(block -> cell.overlaps(block.extent()))
                .map(block -> new Extent(block.extent().end(), cell.hole().size() - block.size()))
                .orElse(cell.hole());
    }

    /** The cells that the search passed, in its order. */
    List<Cell> walk() {
        HoleList list = listed.freeList();
        return search.map(made -> cells.stream()
                        .filter(cell -> made.turnOf(cell.index(), list) < made.searched())
                        .sorted(Comparator.comparingInt(cell -> made.turnOf(cell.index(), list)))
                        .toList())
                .orElse(List.of());
    }

    private static List<Cell> cells(HoleList list, List<Integer> wanted, Rect row) {
        int room = Math.max(3, (int) ((row.width() + ARROW) / LEAST_WIDTH));
        // A cell starts at each of these places. A hole has a cell to itself if the next place is here too.
        NavigableSet<Integer> starts = new TreeSet<>(List.of(0, list.size()));
        for (int reach = 0; reach <= room; reach++) {
            for (int centre : wanted) {
                for (int index : List.of(centre - reach, centre + reach)) {
                    int more = (starts.contains(index) ? 0 : 1) + (starts.contains(index + 1) ? 0 : 1);
                    if (index >= 0 && index < list.size() && (reach == 0 || starts.size() - 1 + more <= room)) {
                        starts.addAll(List.of(index, index + 1));
                    }
                }
            }
        }
        double pitch = Math.min(MOST_WIDTH, (row.width() + ARROW) / Math.max(1, starts.size() - 1));
        List<Cell> cells = new ArrayList<>();
        for (int index : starts.headSet(list.size())) {
            double left = row.x() + cells.size() * pitch;
            cells.add(new Cell(
                    index,
                    requireNonNull(starts.higher(index)) - index,
                    list.get(index),
                    row.across(left, left + pitch - ARROW)));
        }
        return cells;
    }
}
