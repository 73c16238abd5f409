package org.splitswap.figure;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.cluster.Pan;
import org.splitswap.figure.Shape.Anchor;
import org.splitswap.figure.Shape.Pen;
import org.splitswap.geo.Atlas;
import org.splitswap.geo.Bounds;
import org.splitswap.geo.Outline;
import org.splitswap.pipeline.FrameResult;
import org.splitswap.pipeline.SetBlock;
import org.splitswap.run.MapRecord;

/** The sample's points over the polygons, coloured by their labels in the frame that is on screen. */
public final class MapFigure {
    /** The height of the line of counts under the map. */
    public static final double CAPTION = 20;

    /** The dots that no shade is for: outside every cluster, or not yet labelled. */
    private static final int GREY = Outline.SHADES;

    private final MapRecord map;
    private final Rect area;
    private final Rect plot;
    private final double scale;

    public MapFigure(MapRecord map, Rect area) {
        this.map = map;
        this.area = area;
        plot = area.band(area.y(), Math.max(1, area.height() - CAPTION));
        Bounds bounds = map.atlas().bounds();
        scale = Math.min(plot.width() / bounds.width(), plot.height() / bounds.height());
    }

    /** What the map shows, in a few words. */
    public static String status(Look look) {
        return look.after()
                .ring()
                .shown()
                .map(shown -> "frame %d, drawn from set %s%s"
                        .formatted(
                                shown.frame(),
                                SetBlock.letter(shown.set()),
                                look.run()
                                                .map()
                                                .orElseThrow()
                                                .frame(shown.frame())
                                                .observed()
                                                .isPresent()
                                        ? ""
                                        : " (recomputed)"))
                .orElse("no frame drawn yet");
    }

    /** The feature under a point of the figure. */
    public OptionalInt featureAt(double x, double y) {
        int label = map.labelsAreFeatures() && plot.contains(x, y)
                ? map.atlas().index().label((float) ((x - plot.centreX()) / scale), (float)
                        ((plot.centreY() - y) / scale))
                : Atlas.OUTSIDE;
        return label == Atlas.OUTSIDE ? OptionalInt.empty() : OptionalInt.of(label);
    }

    public void draw(Sketch sketch, Look look) {
        Palette palette = look.palette();
        List<Outline> outlines = map.atlas().outlines();
        outlines.forEach(outline ->
                sketch.add(new Shape.Lines(project(outline), palette.wash(), Pen.solid(palette.line(), 0.5))));
        Optional<FrameResult> frame = look.after().ring().shown().map(shown -> map.frame(shown.frame()));
        dots(sketch, palette, frame);
        if (look.selection() instanceof Target.OfCluster cluster) {
            sketch.add(new Shape.Lines(project(outlines.get(cluster.label())), null, Pen.solid(palette.text(), 1.8)));
        }
        caption(sketch, palette, frame);
    }

    private void dots(Sketch sketch, Palette palette, Optional<FrameResult> frame) {
        List<FloatBuffer> byShade = Stream.generate(() -> FloatBuffer.allocate(2 * map.sampleSize()))
                .limit(GREY + 1)
                .toList();
        FloatBuffer sample = map.sample();
        IntBuffer labels = frame.map(map::labels).orElse(null);
        Pan pan = frame.map(FrameResult::pan).orElse(Pan.NONE);
        for (int i = 0; i < map.sampleSize(); i++) {
            float x = x(sample.get(2 * i) + pan.x());
            float y = y(sample.get(2 * i + 1) + pan.y());
            if (plot.contains(x, y)) {
                byShade.get(labels == null ? GREY : shade(labels.get(i))).put(x).put(y);
            }
        }
        double size = Math.max(1.3, plot.width() / 520) * (map.sampleSize() < 2000 ? 2.5 : 1);
        for (int shade = GREY; shade >= 0; shade--) {
            Colour colour = shade == GREY ? palette.background().towards(palette.text(), 0.45) : palette.series(shade);
            sketch.add(new Shape.Dots(byShade.get(shade).flip(), size, colour));
        }
    }

    private int shade(int label) {
        if (label < 0) {
            return GREY;
        }
        List<Outline> outlines = map.atlas().outlines();
        return map.labelsAreFeatures() && label < outlines.size()
                ? outlines.get(label).shade()
                : label % Outline.SHADES;
    }

    private void caption(Sketch sketch, Palette palette, Optional<FrameResult> frame) {
        double y = area.bottom() - CAPTION / 2;
        List<FrameResult.Count> largest = frame.map(FrameResult::largest).orElse(List.of());
        if (largest.isEmpty()) {
            String text = "%s of %s".formatted(Counts.format(map.sampleSize()), Counts.of(map.points(), "point"))
                    + (frame.isEmpty()
                            ? ", not yet labelled"
                            : map.labelsAreFeatures() ? ", all outside" : ", coloured by grid cell");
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
            Outline outline = map.atlas().outlines().get(count.label());
            String number = " " + Counts.format(count.points());
            double room = area.right() - x - 13 - Typeface.SMALL.width(number);
            if (room < 48) {
                break;
            }
            String text = Typeface.SMALL.shorten(outline.name(), room) + number;
            Rect entry = new Rect(x, y - 8, 13 + Typeface.SMALL.width(text), 16);
            sketch.box(new Rect(x, y - 4.5, 9, 9), palette.series(outline.shade()), null);
            sketch.text(text, x + 13, y, Anchor.START, Typeface.SMALL, palette.text());
            sketch.spot(entry, new Target.OfCluster(count.label()), () -> outline.name() + ":" + number + " points");
            x = entry.right() + 12;
        }
    }

    private List<float[]> project(Outline outline) {
        return outline.rings().stream()
                .map(ring -> {
                    float[] xy = new float[ring.length];
                    for (int i = 0; i < ring.length; i += 2) {
                        xy[i] = x(ring[i]);
                        xy[i + 1] = y(ring[i + 1]);
                    }
                    return xy;
                })
                .toList();
    }

    private float x(float localX) {
        return (float) (plot.centreX() + localX * scale);
    }

    private float y(float localY) {
        return (float) (plot.centreY() - localY * scale);
    }
}
