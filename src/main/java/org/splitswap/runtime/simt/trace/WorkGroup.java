package org.splitswap.runtime.simt.trace;

import java.util.Objects;
import org.splitswap.runtime.lang.KernelLaunch;
import org.splitswap.runtime.lang.debug.LaneSets;

/**
 * The work-group that is traced. Its work-items have local ids, counted row by row, and that order cuts them into warps.
 *
 * @param index counts the launch's groups row by row, from 0
 */
public record WorkGroup(KernelLaunch.Range range, int index) {
    public WorkGroup {
        Objects.checkIndex(index, range.groups());
    }

    public int size() {
        return range.groupSize();
    }

    public int warps() {
        return (size() + range.warp() - 1) / range.warp();
    }

    /** The lanes of a warp that have a work-item. */
    public long lanesOf(int warp) {
        return LaneSets.first(Math.min(range.warp(), size() - warp * range.warp()));
    }

    public int localId(int warp, int lane) {
        return warp * range.warp() + lane;
    }

    /** The global id as one number, row by row. */
    public int item(int warp, int lane) {
        return range.item(index, localId(warp, lane));
    }
}
