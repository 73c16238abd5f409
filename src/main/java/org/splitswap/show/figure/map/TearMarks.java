package org.splitswap.show.figure.map;

import java.util.List;
import org.splitswap.base.Counts;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;

/** What makes a tear plain, since two frames differ by only a small pan: a tint for each band, its name, and the line between. */
record TearMarks(Sketch sketch, Palette palette, Rect screen, Scan scan) {
    private static final double TAG = 18;

    /** On a narrower map, the longer tag would cover half of the line. */
    private static final double ROOMY = 640;

    Rect place(Scan.Band band) {
        return screen.band(screen.y() + band.from() * screen.height(), (band.to() - band.from()) * screen.height());
    }

    /** Each band has its set's colour. Every other one is stronger, for where neighbours share a set or there is no colour. */
    void tint() {
        for (int index = 0; scan.isTorn() && index < scan.bands().size(); index++) {
            Scan.Band band = scan.bands().get(index);
            double strength = (scan.bands().size() - index) % 2 == 0 ? 0.28 : 0.14;
            sketch.add(new Shape.Box(
                    place(band), 0, palette.background().towards(palette.series(band.set()), strength), null));
        }
    }

    void lines() {
        List<Scan.Band> bands = scan.bands();
        for (Scan.Band band : bands.subList(1, bands.size())) {
            double y = place(band).y();
            sketch.line(Pen.solid(palette.background(), 7), screen.x(), y, screen.right(), y);
            sketch.line(Pen.solid(palette.alert(), 3.5), screen.x(), y, screen.right(), y);
        }
        Scan.Band newest = bands.get(bands.size() - 1);
        sketch.tag(
                "simulated tear"
                        + (screen.width() < ROOMY ? "" : ", at " + Counts.percent(newest.from()) + " of the scan"),
                screen.right(),
                Math.max(
                        screen.y() + TAG / 2,
                        Math.min(screen.bottom() - TAG / 2, place(newest).y())),
                screen.across(screen.x() + screen.width() * 0.35, screen.right()),
                palette.alert());
        // A name stays in the middle of its band, unless thin bands make it give way to its neighbours.
        double clearFrom = screen.y();
        for (int index = 0; index < bands.size(); index++) {
            Scan.Band band = bands.get(index);
            double y = Math.min(
                    screen.bottom() - TAG * (bands.size() - index - 0.5),
                    Math.max(clearFrom + TAG / 2, place(band).centreY()));
            sketch.tag(
                    "frame " + band.frame() + (band.andOlder() ? " and older" : ""),
                    screen.x(),
                    y,
                    screen,
                    palette.series(band.set()));
            clearFrom = y + TAG / 2;
        }
    }
}
