package org.splitswap.show.figure.map;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;
import org.splitswap.base.Counts;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Outline;
import org.splitswap.runtime.geo.Points;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.map.FrameResult;
import org.splitswap.runtime.pipeline.map.Sample;
import org.splitswap.show.figure.Refreshes;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** The sample's points over the polygons, coloured by their labels in the frame that is on screen. */
public final class MapFigure {
    /** The height of the line of counts under the map. */
    public static final double CAPTION = 20;

    /** The dots that no shade is for: outside every cluster, or not yet labelled. */
    private static final int GREY = Outline.SHADES;

    /** How far a map is magnified, and how far its centre has moved, in map units. */
    public record Zoom(double factor, double x, double y) {
        public static final Zoom WHOLE = new Zoom(1, 0, 0);
    }

    private final MapResult map;
    private final Zoom zoom;
    private final Rect area;
    private final Rect plot;
    private final double scale;
    private final double centreX;
    private final double centreY;

    public MapFigure(MapResult map, Rect area, Zoom zoom) {
        this.map = map;
        this.zoom = zoom;
        this.area = area;
        plot = area.band(area.y(), Math.max(1, area.height() - CAPTION));
        Bounds bounds = map.focus();
        centreX = map.atlas().bounds().localX(bounds.centreX()) + zoom.x();
        centreY = map.atlas().bounds().localY(bounds.centreY()) + zoom.y();
        scale = zoom.factor() * Math.min(plot.width() / bounds.width(), plot.height() / bounds.height());
    }

    /** What the map shows, in a few words. */
    public static String status(Viewpoint viewpoint) {
        List<Scan.Band> bands = Scan.of(viewpoint).bands();
        if (bands.isEmpty()) {
            return Refreshes.of(viewpoint.run()).isPresent()
                    ? "no frame on the simulated screen yet"
                    : "no frame drawn yet";
        }
        Scan.Band newest = bands.get(bands.size() - 1);
        String source = viewpoint
                .run()
                .map()
                .orElseThrow()
                .find(newest.frame())
                .map(frame -> frame.observed().isPresent() ? "" : " (recomputed)")
                .orElse(" (never rendered)");
        if (bands.size() > 1) {
            return "simulated tear: frame %s above frame %s%s"
                    .formatted(bands.get(bands.size() - 2).frame(), newest.frame(), source);
        }
        return Refreshes.of(viewpoint.run()).isPresent()
                ? "frame %s, on the simulated screen%s".formatted(newest.frame(), source)
                : "frame %s, drawn from set %s%s".formatted(newest.frame(), SetBlock.letter(newest.set()), source);
    }

    /** The feature under a point of the figure. */
    public OptionalInt featureAt(double x, double y) {
        int label = map.labelsAreFeatures() && plot.contains(x, y)
                ? map.atlas().index().label(localX(x), localY(y))
                : Atlas.OUTSIDE;
        return label == Atlas.OUTSIDE ? OptionalInt.empty() : OptionalInt.of(label);
    }

    public float localX(double x) {
        return (float) (centreX + (x - plot.centreX()) / scale);
    }

    public float localY(double y) {
        return (float) (centreY - (y - plot.centreY()) / scale);
    }

    /** The zoom by another factor that leaves a point of the figure where it is. */
    public Zoom zoomedAbout(double x, double y, double factor) {
        double kept = zoom.factor() / factor;
        return factor <= 1
                ? Zoom.WHOLE
                : new Zoom(
                        factor,
                        zoom.x() + (localX(x) - centreX) * (1 - kept),
                        zoom.y() + (localY(y) - centreY) * (1 - kept));
    }

    /** The cluster of the point nearest to a click, by the pan and the labels of the frame that is on screen. */
    public Optional<String> clusterAt(Viewpoint viewpoint, double x, double y) {
        return viewpoint
                .nearest()
                .ring()
                .shown()
                .flatMap(shown -> map.find(shown.frame()))
                .map(frame ->
                        map.nameOf(map.labels(frame).get(map.sample().nearest(localX(x), localY(y), frame.pan()))));
    }

    /** Which of a frame's points is drawn nearest to a place on the map, unless that place is off the map. */
    public OptionalInt pointAt(Viewpoint viewpoint, double x, double y) {
        Pan pan = viewpoint
                .nearest()
                .ring()
                .shown()
                .flatMap(shown -> map.find(shown.frame()))
                .map(FrameResult::pan)
                .orElse(Pan.NONE);
        return plot.contains(x, y)
                ? OptionalInt.of(Points.sampleIndex(
                        map.sample().nearest(localX(x), localY(y), pan),
                        map.sample().size(),
                        map.points()))
                : OptionalInt.empty();
    }

    /** What marks the map at a cursor, other than its frame. */
    public static Optional<FrameEvent.StalePick> pickShown(Viewpoint viewpoint) {
        return viewpoint
                .run()
                .timeline()
                .incidents()
                .lastEndedBy((long) viewpoint.timeNanos())
                .filter(incident -> incident.startEvent() <= viewpoint.cursor())
                .map(Span::what)
                .filter(FrameEvent.StalePick.class::isInstance)
                .map(FrameEvent.StalePick.class::cast);
    }

    public void draw(Sketch sketch, Viewpoint viewpoint) {
        Palette palette = viewpoint.palette();
        List<Outline> outlines = map.outlines();
        Scan scan = Scan.of(viewpoint);
        TearMarks tears = new TearMarks(sketch, palette, plot, scan);
        tears.tint();
        outlines.forEach(outline -> sketch.add(new Shape.Lines(
                project(outline),
                scan.isTorn() ? null : palette.wash(),
                Pen.solid(scan.isTorn() ? palette.muted() : palette.line(), 0.5))));
        Optional<FrameResult> frame = viewpoint.nearest().ring().shown().flatMap(shown -> map.find(shown.frame()));
        if (scan.isTorn()) {
            scan.bands().forEach(band -> dots(sketch, palette, map.find(band.frame()), tears.place(band)));
            tears.lines();
        } else {
            dots(sketch, palette, frame, plot);
        }
        if (viewpoint.selection() instanceof Target.OfCluster cluster) {
            sketch.add(new Shape.Lines(project(outlines.get(cluster.label())), null, Pen.solid(palette.text(), 1.8)));
        }
        if (viewpoint.run().scenario().fault() == Fault.SHARED_BUFFER) {
            frame.ifPresent(shown -> wrongLabels(sketch, palette, shown, "torn label"));
        } else if (!scan.isTorn() && mayBeWrong(viewpoint.run())) {
            frame.ifPresent(shown -> wrongLabels(sketch, palette, shown, "wrong label"));
        }
        pickShown(viewpoint).ifPresent(pick -> {
            sketch.halo(new Rect(x(pick.x()) - 5, y(pick.y()) - 5, 10, 10), palette.alert());
            sketch.tag(
                    "clicked %s, picked %s".formatted(map.nameOf(pick.right()), map.nameOf(pick.picked())),
                    x(pick.x()),
                    y(pick.y()) + 20,
                    plot,
                    palette.alert());
        });

        caption(sketch, palette, frame);
    }

    /** Only a loop of the user's own that is in trouble has its labels checked here, since that takes a run of the Java twin. */
    private static boolean mayBeWrong(Run run) {
        return run.ring().flatMap(RingSettings::program).isPresent()
                && !run.timeline().incidents().spans().isEmpty();
    }

    /** Marks the labels that are not the Java twin's. */
    private void wrongLabels(Sketch sketch, Palette palette, FrameResult frame, String noun) {
        // A user's kernel is its own twin, and is interpreted again only if there is something to mark.
        if (map.own().isPresent() && map.wrongLabels() == 0) {
            return;
        }
        IntBuffer labels = map.labels(frame);
        IntBuffer right = map.sample().expected(frame.pan());
        FloatBuffer wrong = FloatBuffer.allocate(2 * labels.capacity());
        IntStream.range(0, labels.capacity())
                .filter(i -> labels.get(i) != right.get(i))
                .forEach(i -> wrong.put(x(map.sample().x(i, frame.pan())))
                        .put(y(map.sample().y(i, frame.pan()))));
        if (wrong.position() > 0) {
            sketch.add(new Shape.Dots(wrong.flip(), Math.max(3, plot.width() / 220), palette.text()));
            sketch.tag(
                    Counts.of(wrong.limit() / 2, noun) + ", as large squares",
                    plot.centreX(),
                    plot.bottom() - 11,
                    plot,
                    palette.alert());
        }
    }

    private void dots(Sketch sketch, Palette palette, Optional<FrameResult> frame, Rect within) {
        List<FloatBuffer> byShade = Stream.generate(
                        () -> FloatBuffer.allocate(2 * map.sample().size()))
                .limit(GREY + 1)
                .toList();
        Sample sample = map.sample();
        IntBuffer labels = frame.map(map::labels).orElse(null);
        Pan pan = frame.map(FrameResult::pan).orElse(Pan.NONE);
        for (int i = 0; i < map.sample().size(); i++) {
            float x = x(sample.x(i, pan));
            float y = y(sample.y(i, pan));
            if (within.contains(x, y)) {
                byShade.get(labels == null ? GREY : shade(labels.get(i))).put(x).put(y);
            }
        }
        double size = Math.max(1.3, plot.width() / 520) * (map.sample().size() < 2000 ? 2.5 : 1);
        for (int shade = GREY; shade >= 0; shade--) {
            sketch.add(new Shape.Dots(byShade.get(shade).flip(), size, colour(shade, palette)));
        }
    }

    private static Colour colour(int shade, Palette palette) {
        return shade == GREY ? palette.background().towards(palette.text(), 0.45) : palette.series(shade);
    }

    /** A loop with a hazard may draw any int, and one that is no cluster's has no shade. */
    private int shade(int label) {
        if (map.own().isPresent()) {
            return label == Atlas.OUTSIDE ? GREY : Math.floorMod(label, Outline.SHADES);
        }
        if (label < 0 || (map.labelsAreFeatures() && label >= map.outlines().size())) {
            return GREY;
        }
        return map.labelsAreFeatures() ? map.outlines().get(label).shade() : label % Outline.SHADES;
    }

    private void caption(Sketch sketch, Palette palette, Optional<FrameResult> frame) {
        double y = area.bottom() - CAPTION / 2;
        List<FrameResult.Count> largest = frame.map(map::counts).orElse(List.of());
        if (largest.isEmpty()) {
            String text = "%s of %s".formatted(Counts.format(map.sample().size()), Counts.of(map.points(), "point"))
                    + (frame.isEmpty()
                            ? ", not yet labelled"
                            : map.labelsAreFeatures() ? ", with no counts to show" : ", coloured by grid cell");
            sketch.text(
                    Typeface.SMALL.shorten(text, area.width()),
                    area.x(),
                    y,
                    Anchor.START,
                    Typeface.SMALL,
                    palette.muted());
            return;
        }
        double x = area.x();
        if (map.countsAreEstimates()) {
            sketch.text("Estimated:", x, y, Anchor.START, Typeface.SMALL, palette.muted());
            x += Typeface.SMALL.width("Estimated:") + 8;
        }
        for (FrameResult.Count count : largest) {
            String name = map.nameOf(count.label()) + (map.own().isPresent() ? ":" : "");
            String number = " " + Counts.format(count.points());
            double room = area.right() - x - 13 - Typeface.SMALL.width(number);
            // A number that is cut short would be another number.
            if (room < (map.own().isPresent() ? Typeface.SMALL.width(name) : 48)) {
                break;
            }
            String text = RightToLeft.isolate(Typeface.SMALL.shorten(name, room)) + number;
            Rect entry = new Rect(x, y - 8, 13 + Typeface.SMALL.width(text), 16);
            sketch.box(new Rect(x, y - 4.5, 9, 9), colour(shade(count.label()), palette), null);
            sketch.text(text, x + 13, y, Anchor.START, Typeface.SMALL, palette.text());
            if (map.labelsAreFeatures()) {
                sketch.spot(entry, new Target.OfCluster(count.label()), () -> name + ":" + number + " points");
            }
            x = entry.right() + 12;
        }
    }

    /** The rings that are in view. What lies beyond the plot is pressed against its sides. */
    private List<float[]> project(Outline outline) {
        List<float[]> rings = new ArrayList<>();
        for (float[] ring : outline.rings()) {
            float[] xy = new float[ring.length];
            boolean seen = false;
            for (int i = 0; i < ring.length; i += 2) {
                seen |= plot.contains(x(ring[i]), y(ring[i + 1]));
                xy[i] = (float) Math.max(plot.x(), Math.min(plot.right(), x(ring[i])));
                xy[i + 1] = (float) Math.max(plot.y(), Math.min(plot.bottom(), y(ring[i + 1])));
            }
            if (seen || Area.ofRing(new PackedCoordinateSequence.Float(xy, 2, 0)) > 1) {
                rings.add(xy);
            }
        }
        return rings;
    }

    private float x(float localX) {
        return (float) (plot.centreX() + (localX - centreX) * scale);
    }

    private float y(float localY) {
        return (float) (plot.centreY() - (localY - centreY) * scale);
    }
}
