package org.splitswap.show.figure.pool;

import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Range;

/** Which addresses to show when the viewer has not chosen: all of them, unless the latest block would be too small to see. */
public final class BlockFocus {
    /** A block smaller than this share of the pool has only a few pixels. */
    private static final int TOO_SMALL = 160;

    /** A close view is so many times the block, or up to twice that. */
    private static final int CLOSE = 16;

    /** A request or a free has only so many events that are about no block. */
    private static final int MOST_BACK = 6;

    private BlockFocus() {}

    public static Range range(Viewpoint viewpoint) {
        return at(viewpoint, viewpoint.cursor() - 1).towards(at(viewpoint, viewpoint.cursor()), viewpoint.progress());
    }

    private static Range at(Viewpoint viewpoint, int cursor) {
        long size = viewpoint.run().layout().size();
        Range whole = new Range(0, size);
        for (int index = cursor; index > cursor - MOST_BACK; index--) {
            if (viewpoint.eventAt(index).orElse(null) instanceof PoolEvent.OnBlock change) {
                Extent block = change.extent();
                long length = CLOSE * Sizes.ceilPowerOfTwo(block.size());
                long from = (block.offset() & -(length / 2)) - length / 4;
                return block.size() * TOO_SMALL < size ? new Range(from, from + length).within(whole, 1) : whole;
            }
        }
        return whole;
    }
}
