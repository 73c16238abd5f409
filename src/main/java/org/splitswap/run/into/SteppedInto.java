package org.splitswap.run.into;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.geo.Atlas;

/**
 * A launch that was stepped into, and the facts that explain it.
 *
 * @param cursor where the followed work-item comes to what matters
 * @param sampled whether the launch is of the sample by itself
 * @param surveyed among how many work-groups this one was the busiest, where that is the reason
 * @param followed absent if the work-group wrote no label for the point, or if a problem is followed
 * @param group all the points that the work-group labelled
 */
public record SteppedInto(
        Run run,
        int cursor,
        Compute compute,
        boolean sampled,
        Reason reason,
        int surveyed,
        int item,
        Optional<Point> followed,
        List<Point> group) {
    /** Why this work-group. */
    public enum Reason {
        POINT,
        BUSIEST,
        PROBLEM
    }

    /**
     * A point and its label.
     *
     * @param index among all the points
     * @param x in the map's own coordinates, before the pan
     */
    public record Point(int index, double x, double y, int label, PointWork work) {}

    /** The point of the work-group that takes longest. */
    public Optional<Point> busiest() {
        return group.stream().max(Comparator.comparing(Point::work, PointWork.ORDER));
    }

    /**
     * In {@code polygons.cl}, a point of the same work-group that goes the other way than the followed one. For one that is
     * looked up, it is the busiest. For one that tests edges, it lies in open sea if any does, and as near in the buffer as can be.
     */
    public Optional<Point> contrast() {
        if (compute.kernel() != KernelKind.POLYGONS || followed.isEmpty()) {
            return Optional.empty();
        }
        Point own = followed.get();
        return own.work().isLookedUp()
                ? busiest().filter(point -> !point.work().isLookedUp())
                : group.stream()
                        .filter(point -> point.work().isLookedUp())
                        .min(Comparator.<Point, Boolean>comparing(point -> point.label() != Atlas.OUTSIDE)
                                .thenComparingInt(point -> Math.abs(point.index() - own.index())));
    }
}
