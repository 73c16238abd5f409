package org.splitswap.figure;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.device.DeviceInfo;
import org.splitswap.figure.Shape.Anchor;
import org.splitswap.geo.Bounds;
import org.splitswap.narrate.Narrator;
import org.splitswap.narrate.Summary;
import org.splitswap.run.MapRecord;
import org.splitswap.run.Run;

/**
 * A view that can stand alone on a slide: with title, badge, figures, legend and the event's sentence.
 *
 * @param range the times or addresses to show; the whole if absent
 */
public record Poster(View view, Look look, Optional<Range> range) implements Exportable {
    /** Posters are laid out at this width and then scaled, so text keeps its share of a slide at any resolution. */
    static final double WIDTH = 1040;

    private static final double MARGIN = 20;
    static final Typeface TITLE = new Typeface(21, true);
    private static final Typeface SUBTITLE = new Typeface(14, false);
    private static final Typeface SENTENCE = new Typeface(15, false);

    public Poster {
        if (!view.suits(look.run())) {
            throw BadInputException.at(
                    look.run().scenario().source(),
                    0,
                    "this run has no %s; it has: %s"
                            .formatted(
                                    Keywords.of(view),
                                    Stream.of(View.values())
                                            .filter(other -> other.suits(look.run()))
                                            .map(Keywords::of)
                                            .collect(Collectors.joining(", "))));
        }
    }

    @Override
    public Palette palette() {
        return look.palette();
    }

    @Override
    public String title() {
        return look.run().scenario().title();
    }

    @Override
    public Figure figure() {
        Sketch sketch = new Sketch();
        Rect column = new Rect(MARGIN, MARGIN, WIDTH - 2 * MARGIN, 0);
        double y = heading(sketch, column);
        y = body(sketch, column.band(y, 0)) + 10;
        y += new Legend(sketch, look).draw(view, column.band(y, 0));
        if (look.cursor() < look.run().trace().last() || look.run().scenario().isPoolOnly()) {
            int step = look.run().trace().stepAt(look.cursor());
            String sentence = "Step %d. %s".formatted(step, new Narrator(look.run()).sentenceAt(look.cursor()));
            for (String line : SENTENCE.wrap(sentence, column.width())) {
                sketch.text(
                        line,
                        MARGIN,
                        y + 16,
                        Anchor.START,
                        SENTENCE,
                        look.palette().text());
                y += 22;
            }
            y += 4;
        }
        return sketch.finish(WIDTH, Math.ceil(y + MARGIN - 6));
    }

    private double heading(Sketch sketch, Rect column) {
        Palette palette = look.palette();
        DeviceInfo device = look.run().device();
        String badge = Typeface.STRONG.shorten(device.badge(), column.width() / 2);
        double badgeWidth = Typeface.STRONG.width(badge) + 22;
        Rect plate = new Rect(column.right() - badgeWidth, column.y(), badgeWidth, 25);
        sketch.box(plate, palette.badge(device), null);
        sketch.text(badge, plate.centreX(), plate.centreY(), Anchor.MIDDLE, Typeface.STRONG, palette.text());
        double y = column.y();
        for (String line : TITLE.wrap(title(), plate.x() - column.x() - 16).stream()
                .limit(3)
                .toList()) {
            sketch.text(line, column.x(), y + 12, Anchor.START, TITLE, palette.text());
            y += 27;
        }
        sketch.text(
                SUBTITLE.shorten(subtitle(), column.width()),
                column.x(),
                y + 11,
                Anchor.START,
                SUBTITLE,
                palette.muted());
        return y + 34;
    }

    private String subtitle() {
        Run run = look.run();
        return switch (view) {
            case TIMELINE -> "Timeline: " + Summary.timeline(run);
            case POOL -> "Memory pool: " + Summary.pool(look.after().pool());
            case MAP -> "Clusters: " + MapFigure.status(look);
            case GRAPH -> "Tasks: " + Summary.scheduler(run.tasks().orElseThrow());
            case CHART -> "The pool over the run. " + Summary.leaks(run);
        };
    }

    /** Draws the view below the top of a column, and returns where it ends. */
    private double body(Sketch sketch, Rect top) {
        Run run = look.run();
        return switch (view) {
            case TIMELINE -> {
                Rect area = top.band(top.y(), TimelineGeometry.roomyHeight(run.timeline()));
                Range shown = range.orElse(TimelineGeometry.whole(run.timeline()));
                TimelineFigure.draw(sketch, look, TimelineGeometry.of(area, run.timeline(), shown, false));
                yield area.bottom();
            }
            case POOL -> {
                Rect area = top.band(top.y(), 330);
                PoolFigure.draw(
                        sketch,
                        area,
                        look,
                        PoolGeometry.of(area, look, range.or(() -> Optional.of(PoolGeometry.whole(run.layout())))));
                yield area.bottom();
            }
            case GRAPH -> {
                GraphLayout layout = GraphLayout.of(run.tasks().orElseThrow().graph());
                Rect area = top.band(top.y(), GraphFigure.roomyHeight(layout));
                GraphFigure.draw(sketch, area, look, layout);
                yield area.bottom();
            }
            case CHART -> {
                Rect area = top.band(top.y(), 320);
                ChartFigure.draw(sketch, area, look);
                yield area.bottom();
            }
            case MAP -> {
                MapRecord map = run.map().orElseThrow();
                Bounds bounds = map.atlas().bounds();
                Rect area = top.band(
                        top.y(), Math.min(640, top.width() * bounds.height() / bounds.width()) + MapFigure.CAPTION);
                new MapFigure(map, area, MapFigure.Zoom.WHOLE).draw(sketch, look);
                new SetsFigure(sketch, top.band(area.bottom(), SetsFigure.HEIGHT), look).draw();
                yield area.bottom() + SetsFigure.HEIGHT;
            }
        };
    }
}
