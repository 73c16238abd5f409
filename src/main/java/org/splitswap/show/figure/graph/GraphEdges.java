package org.splitswap.show.figure.graph;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.locationtech.jts.geom.Coordinate;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;

/** The arrows of a task graph. One that goes on in the next band leaves at the right and comes back at the left. */
record GraphEdges(Sketch sketch, GraphGeometry geometry, Palette palette, List<Integer> criticalPath) {
    private static final int CURVE_STEPS = 10;

    /** The critical path comes last, so that it lies on top where edges share their way. */
    void draw() {
        geometry.layout().edges().stream()
                .sorted(Comparator.comparing(this::isCritical))
                .forEach(this::edge);
    }

    private boolean isCritical(GraphLayout.Route route) {
        int along = criticalPath.indexOf(route.from());
        return along >= 0 && criticalPath.indexOf(route.to()) == along + 1;
    }

    private void edge(GraphLayout.Route route) {
        Pen pen = isCritical(route)
                ? Pen.solid(palette.text(), 3)
                : Pen.solid(palette.background().towards(palette.text(), 0.5), 1.2);
        List<GraphLayout.Slot> slots = route.slots();
        Rect start = geometry.box(slots.get(0));
        Rect end = geometry.box(slots.get(slots.size() - 1));
        double head = Math.min(7, geometry.columnWidth() * 0.1);
        List<Coordinate> points = new ArrayList<>(List.of(new Coordinate(start.right(), start.centreY())));
        for (int leg = 1; leg < slots.size(); leg++) {
            Rect from = geometry.box(slots.get(leg - 1));
            Rect to = geometry.box(slots.get(leg));
            if (geometry.band(slots.get(leg - 1)) == geometry.band(slots.get(leg))) {
                // An edge joins those that pass early in a gap and leaves them late, so that the two do not seem to
                // meet.
                double middle = (from.right() + to.x() - head) / 2;
                boolean joins = leg == 1 && slots.size() > 2;
                boolean leaves = leg > 1 && leg == slots.size() - 1;
                curve(
                        points,
                        leaves ? middle + 1 : from.right(),
                        from.centreY(),
                        joins ? middle - 1 : to.x() - head,
                        to.centreY());
            } else {
                // It leaves its band at the height at which it enters the next.
                double level = geometry.box(new GraphLayout.Slot(
                                slots.get(leg - 1).column(), slots.get(leg).row()))
                        .centreY();
                curve(points, from.right(), from.centreY(), geometry.sheet().right(), level);
                line(points, pen);
                points.clear();
                points.add(new Coordinate(geometry.sheet().x(), to.centreY()));
                points.add(new Coordinate(to.x() - head, to.centreY()));
            }
        }
        line(points, pen);
        if (geometry.plot().contains(end.x(), end.centreY())) {
            sketch.arrow(pen, end.x() - head, end.centreY(), end.x(), end.centreY());
        }
    }

    private static void curve(List<Coordinate> points, double fromX, double fromY, double toX, double toY) {
        for (int step = 0; step <= CURVE_STEPS; step++) {
            double share = (double) step / CURVE_STEPS;
            points.add(new Coordinate(
                    fromX + (toX - fromX) * share, fromY + (toY - fromY) * share * share * (3 - 2 * share)));
        }
    }

    /** A line is cut where it crosses the bottom of the plot, above the captions. The figure's other sides cut it anyway. */
    private void line(List<Coordinate> points, Pen pen) {
        double bottom = geometry.plot().bottom();
        DoubleStream.Builder xy = DoubleStream.builder();
        Coordinate last = points.get(0);
        for (Coordinate point : points) {
            if ((last.y > bottom) != (point.y > bottom)) {
                xy.add(last.x + (point.x - last.x) * (bottom - last.y) / (point.y - last.y))
                        .add(bottom);
                if (point.y > bottom) {
                    sketch.line(pen, xy.build().toArray());
                    xy = DoubleStream.builder();
                }
            }
            if (point.y <= bottom) {
                xy.add(point.x).add(point.y);
            }
            last = point;
        }
        if (last.y <= bottom) {
            sketch.line(pen, xy.build().toArray());
        }
    }
}
