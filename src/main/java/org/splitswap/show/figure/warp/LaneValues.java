package org.splitswap.show.figure.warp;

import java.util.function.IntFunction;
import org.splitswap.runtime.lang.debug.LaneSets;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;

/** A value in each lane's column. Where they are too wide for that, every second or third lane has its value, and so on. */
record LaneValues(Sketch sketch, WarpScene scene, LaneColumns columns) {
    private static final double SMALLEST = 10.5;

    /** A longer value is cut, so that several lanes still show theirs. */
    private static final double WIDEST = 210;

    void draw(Rect row, long lanes, IntFunction<String> exact, boolean bold, IntFunction<Colour> ink) {
        Typeface full = new Typeface(Math.min(columns.pitch() > 40 ? 15 : 13, row.height() - 3), bold);
        String[] brief = new String[scene.width()];
        LaneSets.stream(lanes).forEach(lane -> brief[lane] = Fractions.rounded(exact.apply(lane)));
        IntFunction<String> values = lane -> brief[lane];
        double needed = LaneSets.stream(lanes)
                        .mapToObj(values)
                        .mapToDouble(full::width)
                        .max()
                        .orElse(0)
                * 1.08;
        double size = Math.min(full.size(), full.size() * (columns.pitch() - 2) / Math.max(1, needed));
        if (size >= SMALLEST) {
            Typeface face = new Typeface(size, bold);
            LaneSets.stream(lanes)
                    .forEach(lane -> sketch.text(
                            values.apply(lane),
                            columns.centre(lane),
                            row.centreY(),
                            Shape.Anchor.MIDDLE,
                            face,
                            ink.apply(lane)));
            return;
        }
        Typeface face = new Typeface(11.5, bold);
        int stride = (int) Math.ceil((Math.min(WIDEST, needed * face.size() / full.size()) + 9) / columns.pitch());
        int followed = scene.followed().orElse(-1);
        int next = 0;
        for (int lane : LaneSets.stream(lanes).toArray()) {
            boolean hidesFollowed = lane < followed && lane + stride > followed && LaneSets.contains(lanes, followed);
            Rect cell = columns.cell(lane, row);
            double room = Math.min(stride * columns.pitch(), columns.area().right() - cell.x()) - 7;
            if (lane >= next && !hidesFollowed && (room > stride * columns.pitch() / 2 || lane == followed)) {
                sketch.line(
                        Shape.Pen.solid(scene.palette.muted(), 1.2), cell.x(), row.y() + 2, cell.x(), row.bottom() - 2);
                sketch.text(
                        face.shorten(values.apply(lane), room),
                        cell.x() + 3,
                        row.centreY(),
                        Shape.Anchor.START,
                        face,
                        ink.apply(lane));
                next = lane + stride;
            }
        }
    }
}
