package org.splitswap.show.figure.pool;

import java.util.Optional;
import java.util.function.Function;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Range;

/**
 * The addresses that a picture shows while the user has chosen none: the whole pool or, for something too small to see
 * there, its surroundings.
 *
 * @param focus what must be seen to follow an event, if it has a place
 * @param smallest the share of the pool, as 1 in so many, below which a picture closes in
 * @param surroundings how many times the size of the focus it then shows; a power of two
 */
public record CloseUp(Function<PoolEvent, Optional<Extent>> focus, int smallest, int surroundings) {
    /** An event with no place keeps the range of one of so many before it, so that a request does not zoom out and in again. */
    private static final int KEPT_FOR = 4;

    public Range range(Viewpoint viewpoint) {
        return at(viewpoint, viewpoint.cursor() - 1).towards(at(viewpoint, viewpoint.cursor()), viewpoint.progress());
    }

    private Range at(Viewpoint viewpoint, int cursor) {
        Range whole = new Range(0, viewpoint.run().layout().size());
        for (int index = cursor; index > cursor - KEPT_FOR; index--) {
            if (!(viewpoint.eventAt(index).orElse(null) instanceof PoolEvent event)
                    || event instanceof PoolEvent.OutOfMemory) {
                break;
            }
            Optional<Extent> place = focus.apply(event);
            if (place.isPresent()) {
                return place.get().size() * smallest < whole.length()
                        ? around(place.get()).within(whole, 1)
                        : whole;
            }
        }
        return whole;
    }

    private Range around(Extent extent) {
        long length = Sizes.ceilPowerOfTwo(extent.size()) * surroundings;
        long start = extent.offset() & -length;
        return new Range(start, start + length).shifted(extent.end() > start + length ? length / 2.0 : 0);
    }
}
