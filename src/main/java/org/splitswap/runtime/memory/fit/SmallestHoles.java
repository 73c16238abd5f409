package org.splitswap.runtime.memory.fit;

import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;

/**
 * Best fit's index to a free list that is kept by address: the holes by size, and the lowest first on a tie. Only the
 * allocator needs it, so it is no part of the state, and a replay does not pay for it. It is built when it is first asked.
 */
final class SmallestHoles {
    private final NavigableSet<Extent> bySize = new TreeSet<>(
            (a, b) -> a.size() == b.size() ? Long.compare(a.offset(), b.offset()) : Long.compare(a.size(), b.size()));
    private boolean built;

    /** The smallest hole that has so many bytes. */
    Optional<Extent> with(long bytes, FitState pool) {
        if (!built) {
            bySize.clear();
            bySize.addAll(pool.holes());
            built = true;
        }
        return Optional.ofNullable(bySize.ceiling(new Extent(0, bytes)));
    }

    void follow(PoolEvent event, FitState before) {
        if (!built) {
            return;
        }
        if (event instanceof PoolEvent.Allocate allocate) {
            keepEnd(
                    new Extent(allocate.extent().offset(), allocate.hole()),
                    allocate.extent().end());
        } else if (event instanceof PoolEvent.Free free) {
            bySize.add(free.extent());
        } else if (event instanceof PoolEvent.Resize resize) {
            Extent old = resize.before().extent();
            keepEnd(
                    resize.extent().size() > old.size() ? before.holeAt(old.end()) : old,
                    resize.extent().end());
        } else if (event instanceof FitEvent.Coalesce merge) {
            for (long at = merge.extent().offset(); at < merge.extent().end(); ) {
                Extent part = before.holeAt(at);
                bySize.remove(part);
                at = part.end();
            }
            bySize.add(merge.extent());
        } else if (event instanceof PoolEvent.Moved || (event instanceof PoolEvent.Defrag plan && plan.gains())) {
            built = false;
        }
    }

    /** Of an extent, only what lies from an address on is a hole now. */
    private void keepEnd(Extent whole, long from) {
        bySize.remove(whole);
        if (from < whole.end()) {
            bySize.add(new Extent(from, whole.end() - from));
        }
    }
}
