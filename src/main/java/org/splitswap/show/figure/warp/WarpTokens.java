package org.splitswap.show.figure.warp;

import java.util.List;
import org.splitswap.base.Counts;
import org.splitswap.runtime.simt.trace.GroupState;
import org.splitswap.runtime.simt.trace.WarpState;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** The group's warps as tokens: small beside the headline, and large where they gather at a barrier. */
record WarpTokens(Sketch sketch, WarpScene scene) {
    private static final double STRIP_SHARE = 0.3;
    private static final double WALL = 8;
    private static final double CAPTION = 20;

    /** Draws the strip at the right of a row, and returns where it starts. */
    double strip(Rect row) {
        int count = scene.group().warps();
        if (count == 1) {
            return row.right();
        }
        double width = Math.min(count * 26, row.width() * STRIP_SHARE);
        Rect strip = row.across(row.right() - width, row.right()).inset(0, 2);
        sketch.text("warps", strip.x() - 5, row.centreY(), Shape.Anchor.END, Typeface.SMALL, scene.palette.muted());
        for (int warp = 0; warp < count; warp++) {
            token(warp, slot(strip, warp, 1));
        }
        return strip.x() - 5 - Typeface.SMALL.width("warps");
    }

    /** A warp comes from the left, stands against the wall, and passes when the last has come. Returns where the picture ends. */
    double barrier(Rect area) {
        Palette palette = scene.palette;
        double third = (area.width() - WALL - 24) / 3;
        Rect body = area.band(area.y() + CAPTION + 4, Math.min(150, area.height() - CAPTION - 8));
        Rect wall = body.across(area.x() + 2 * third + 16, area.x() + 2 * third + 16 + WALL);
        List<Rect> zones = List.of(
                body.across(area.x(), area.x() + third),
                body.across(wall.x() - 4 - third, wall.x() - 4),
                body.across(wall.right() + 4, wall.right() + 4 + third));
        GroupState said = scene.said();
        boolean open = said.currentWarp().status() == WarpState.Status.READY;
        sketch.line(Shape.Pen.solid(palette.line(), 1), area.x(), area.y() - 2, area.right(), area.y() - 2);
        sketch.box(wall.inset(0, -3), open ? null : palette.text(), new Shape.Pen(palette.text(), 1.5, open));
        sketch.spot(
                wall, Target.none(), () -> "A barrier: no work-item of the group goes on until all have come to it.");
        int[] counts = new int[zones.size()];
        for (int warp = 0; warp < scene.group().warps(); warp++) {
            counts[zone(said, warp)]++;
            Rect from = slot(zones.get(zone(scene.before, warp)), warp, 4);
            double x = from.x()
                    + (slot(zones.get(zone(scene.after, warp)), warp, 4).x() - from.x()) * scene.viewpoint.progress();
            token(warp, from.across(x, x + from.width()));
        }
        List<String> captions = List.of(" not here", " waiting", " past it");
        for (int zone = 0; zone < zones.size(); zone++) {
            sketch.label(
                    zones.get(zone).band(area.y(), CAPTION),
                    new Typeface(15, counts[zone] > 0),
                    counts[zone] > 0 ? palette.text() : palette.muted(),
                    List.of(Counts.of(counts[zone], "warp") + captions.get(zone)));
        }
        return body.bottom() + 4;
    }

    /** A warp that is ready has passed this barrier only if the one on screen has. Otherwise it was an earlier one. */
    private static int zone(GroupState state, int warp) {
        WarpState.Status status = state.warp(warp).status();
        return status == WarpState.Status.AT_BARRIER
                ? 1
                : status == WarpState.Status.READY && state.currentWarp().status() == status ? 2 : 0;
    }

    /** A warp's place in a grid of them all, whose tokens are about so many times as wide as high. */
    private Rect slot(Rect zone, int warp, double shape) {
        int count = scene.group().warps();
        int rows =
                (int) Math.max(1, Math.min(count, Math.round(Math.sqrt(count * shape * zone.height() / zone.width()))));
        int across = (count + rows - 1) / rows;
        double width = zone.width() / across;
        double height = Math.min(44, zone.height() / rows);
        double margin = Math.min(width, height) / 14;
        int row = warp / across;
        return new Rect(zone.x() + warp % across * width, zone.centreY() + (row - rows / 2.0) * height, width, height)
                .inset(margin, margin);
    }

    private void token(int warp, Rect place) {
        Palette palette = scene.palette;
        WarpState state = scene.after.warp(warp);
        boolean current = warp == scene.after.current();
        Colour fill = current
                ? scene.running()
                : state.status() == WarpState.Status.FINISHED ? palette.wash() : palette.background();
        sketch.box(
                place,
                fill,
                current || state.status() == WarpState.Status.FINISHED ? null : Shape.Pen.solid(palette.muted(), 1));
        if (state.status() == WarpState.Status.AT_BARRIER) {
            sketch.box(
                    place.across(place.right() - Math.min(4, place.width() / 4), place.right()), palette.text(), null);
        }
        sketch.label(
                place,
                new Typeface(place.width() > 80 ? 15 : 12, current),
                current ? fill.ink() : palette.text(),
                List.of("warp " + warp, "" + warp));
        if (!current && scene.blamedIn(warp) != 0) {
            sketch.halo(place, palette.alert());
        } else if (scene.viewpoint.selection() instanceof Target.OfLane lane
                && lane.localId() / scene.width() == warp) {
            sketch.halo(place, palette.text());
        }
        sketch.spot(
                place,
                new Target.OfWarp(warp),
                () -> "Warp " + warp
                        + switch (state.status()) {
                            case NOT_STARTED -> " has not started.";
                            case RUNNING -> " runs line " + state.line() + ".";
                            case AT_BARRIER -> " waits at the barrier on line " + state.line() + ".";
                            case READY ->
                                " has passed the barrier on line " + state.line() + ", and waits for its turn.";
                            case FINISHED -> " has finished.";
                            case UNRECORDED -> " goes on, but the record is full.";
                        });
    }
}
