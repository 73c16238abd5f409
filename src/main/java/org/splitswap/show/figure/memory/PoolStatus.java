package org.splitswap.show.figure.memory;

import java.util.Optional;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.narrate.Summary;

/**
 * The pool's figures for the picture that is on screen.
 *
 * <p>Between a split and its allocation, or a free and its last merge, two free buddies lie side by side. The formula
 * would call even an empty pool 50% fragmented then, so external fragmentation is given only when the pool is at rest.
 *
 * @param underWay what the pool is in the middle of, if anything
 */
public record PoolStatus(PoolView pool, Optional<String> underWay) {
    public static PoolStatus of(Viewpoint viewpoint) {
        return new PoolStatus(viewpoint.nearest().pool(), underWay(viewpoint));
    }

    public String words() {
        return underWay.map(work -> Summary.poolBytes(pool) + " · " + work).orElseGet(() -> Summary.poolUse(pool));
    }

    public boolean isFragmented() {
        if (pool instanceof CachingState) {
            return false;
        } // its words give allocated and reserved instead
        return underWay.isEmpty() && pool.fragmentation() > PoolView.FRAGMENTATION_WARNING;
    }

    /** The words are the same whether or not a merge follows, so they give no hidden future away. */
    private static Optional<String> underWay(Viewpoint viewpoint) {
        int cursor = viewpoint.nearestCursor();
        if (viewpoint.eventAt(cursor).orElse(null) instanceof BuddyEvent.Split) {
            return Optional.of("splitting");
        }
        Event next = cursor < viewpoint.run().trace().last()
                ? viewpoint.run().trace().get(cursor + 1).event()
                : null;
        return next instanceof BuddyEvent.BuddyTest || next instanceof BuddyEvent.Merge
                ? Optional.of("checking buddies")
                : Optional.empty();
    }
}
