package org.splitswap.runtime.memory.fit;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;

/**
 * Best fit's index to a free list that is kept by address: the holes by size, and the lowest first on a tie. Only the
 * allocator needs it, so it is no part of the state, and a replay does not pay for it.
 *
 * <p>It learns from the events where a new hole may lie. An entry for a hole that has since gone is dropped when it is met.
 */
final class SmallestHoles implements Consumer<PoolEvent> {
    private final NavigableSet<Extent> bySize = new TreeSet<>(
            (a, b) -> a.size() == b.size() ? Long.compare(a.offset(), b.offset()) : Long.compare(a.size(), b.size()));
    private final List<Long> changed = new ArrayList<>();
    private boolean current;

    @Override
    public void accept(PoolEvent event) {
        if (event instanceof PoolEvent.Defrag plan && plan.gains()) {
            current = false;
        } else if (current && event instanceof PoolEvent.OnBlock change) {
            changed.add(
                    event instanceof PoolEvent.Free
                            ? change.extent().offset()
                            : change.extent().end());
        }
    }

    /** The smallest hole that has so many bytes. */
    Optional<Extent> with(long bytes, FitState pool) {
        if (!current || bySize.size() > 2 * pool.freeList().size()) {
            bySize.clear();
            bySize.addAll(pool.holes());
            current = true;
        }
        changed.forEach(address ->
                pool.at(address).filter(AddressMap.Piece::isHole).ifPresent(hole -> bySize.add(hole.extent())));
        changed.clear();
        for (Iterator<Extent> holes = bySize.tailSet(new Extent(0, bytes)).iterator(); holes.hasNext(); ) {
            Extent hole = holes.next();
            if (pool.hasHole(hole)) {
                return Optional.of(hole);
            }
            holes.remove();
        }
        return Optional.empty();
    }
}
