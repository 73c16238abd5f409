package org.splitswap.show.figure.timeline;

import org.splitswap.base.Counts;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Sketch;

/** A run's lanes alone, each with the share of the run that it works: one entry of a comparison. */
public record LaneStrip(Viewpoint viewpoint) {
    /** How far to the right of the plot the shares end. */
    private static final double SHARES = 39;

    public int count() {
        return LaneRows.of(viewpoint).all().size();
    }

    /** The room that the lanes' names need to the left of the plot. */
    public double nameWidth() {
        return TimelineGeometry.nameColumn(viewpoint);
    }

    /** What the labels mean, and any caveat about the rows. It is empty unless the run is a pipeline. */
    public String key() {
        Run run = viewpoint.run();
        if (run.ring().isEmpty()) {
            return "";
        }
        LaneRows lanes = LaneRows.of(viewpoint);
        return CommandLabels.tagKey(run) + "."
                + (lanes.mixesStages() ? " U, C and R are upload, compute and readback." : "")
                + lanes.caveat(run).map(words -> " " + words).orElse("");
    }

    public void draw(Sketch sketch, Axis axis) {
        TimelineGeometry geometry = TimelineGeometry.ofLanes(viewpoint, axis);
        TimelineFigure.drawLanes(sketch, viewpoint, geometry);
        long endNanos = viewpoint.run().timeline().endNanos();
        double right = axis.plot().right() + SHARES + TimelineFigure.NAME_GAP;
        for (int lane = 0; lane < count(); lane++) {
            Rect row = geometry.lane(lane).across(right, right + 1);
            if (row.height() >= 7) {
                double share =
                        (double) geometry.lanes().all().get(lane).work().busyNanosBy(endNanos) / Math.max(1, endNanos);
                TimelineFigure.rowName(
                        sketch, Counts.percent(share), row, viewpoint.palette().text());
            }
        }
    }
}
