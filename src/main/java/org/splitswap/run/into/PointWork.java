package org.splitswap.run.into;

import java.util.Comparator;

/**
 * What one work-item did for one point, from its last label up to this one. The counts are the interpreter's.
 *
 * @param place the point's index in the launch's buffer
 * @param ran the statements that its lane ran
 * @param waited those that its warp ran without it
 * @param polygons how many polygons it tried; this and the rest are 0 but for the kernels that test edges
 * @param searched the statements that it ran in {@code test_candidates}, with the functions that this calls
 * @param lanesAtEdges how many lanes were active, on average, while it tested an edge
 */
public record PointWork(
        int place, int item, int ran, int waited, int polygons, int edges, int searched, double lanesAtEdges) {
    /** The most work last. A work-item's first point has its set-up in {@link #ran}, so the search counts before that. */
    static final Comparator<PointWork> ORDER = Comparator.comparingInt(PointWork::searched)
            .thenComparingInt(PointWork::ran)
            .thenComparing(Comparator.comparingInt(PointWork::place).reversed());

    /** Whether it needed no polygon. */
    public boolean isLookedUp() {
        return polygons == 0;
    }
}
