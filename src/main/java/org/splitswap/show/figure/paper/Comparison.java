package org.splitswap.show.figure.paper;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.trace.Span;
import org.splitswap.run.profile.Profile;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.show.figure.Rows;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Rulers;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.figure.timeline.LaneStrip;
import org.splitswap.show.narrate.Comparisons;
import org.splitswap.show.narrate.SpeedUp;

/**
 * Runs one above the other on one time axis, each with its figures and its own badge.
 *
 * @param rows what the lanes of its pipelines stand for; if empty, whatever suits each
 */
public record Comparison(
        List<Entrant> entrants, String remark, Palette palette, Optional<Range> range, Optional<Rows> rows)
        implements Exportable {
    /** A run of more frames than this is cut to about half as many. */
    private static final int MOST_FRAMES = 25;

    private static final double FIGURES_COLUMN = 280;
    private static final double RULER = 20;

    /** Rather than set its figures smaller than this, a low band leaves some out. */
    private static final double LEAST_LINE = 12;

    private static final double HEADING = 19;

    /** A run, and what is said about it. */
    public record Entrant(Run run, String name, Profile profile, Map<String, String> statistics) {}

    public static Comparison of(List<Run> runs, String remark, Palette palette) {
        return new Comparison(
                IntStream.range(0, runs.size())
                        .mapToObj(index -> entrant(runs, index))
                        .toList(),
                remark,
                palette,
                Optional.empty(),
                Optional.empty());
    }

    /** Speed-ups are against the first run. */
    private static Entrant entrant(List<Run> runs, int index) {
        Run run = runs.get(index);
        Profile profile = Profile.of(run);
        Optional<String> speedUp = runs.size() == 1
                ? Optional.empty()
                : Optional.of(
                        index == 0 ? "baseline" : SpeedUp.of(runs.get(0), run).words());
        return new Entrant(run, Comparisons.name(run, runs), profile, Comparisons.statistics(run, profile, speedUp));
    }

    public List<Run> runs() {
        return entrants.stream().map(Entrant::run).toList();
    }

    /** The same runs in another palette, over a range of times or their usual one. */
    public Comparison in(Palette newPalette, Optional<Range> newRange) {
        return new Comparison(entrants, remark, newPalette, newRange, rows);
    }

    public Comparison withRows(Optional<Rows> newRows) {
        return new Comparison(entrants, remark, palette, range, newRows);
    }

    private LaneStrip strip(Entrant entrant) {
        Run run = entrant.run();
        return new LaneStrip(new Viewpoint(run, run.trace().last(), Target.none(), palette).withRows(rows));
    }

    public long endNanos() {
        return entrants.stream()
                .mapToLong(entrant -> entrant.run().timeline().endNanos())
                .max()
                .orElse(0);
    }

    @Override
    public String title() {
        return entrants.stream().map(Entrant::name).distinct().collect(Collectors.joining(" against "));
    }

    @Override
    public Figure figure(double extraHeight) {
        Sketch sketch = new Sketch();
        double width = Poster.WIDTH - 40;
        sketch.text(Poster.TITLE.shorten(title(), width), 20, 32, Anchor.START, Poster.TITLE, palette.text());
        String key = key() + " " + remark;
        double y = body(sketch, extraHeight);
        for (String line : Typeface.BODY.wrap(key.strip(), width)) {
            y += 18;
            sketch.text(line, 20, y - 6, Anchor.START, Typeface.BODY, palette.text());
        }
        return sketch.finish(Poster.WIDTH, y + 14);
    }

    /** Each run keeps its badge, as one may be measured and another modelled. */
    @Override
    public Figure bare(double extraHeight) {
        Sketch sketch = new Sketch();
        return sketch.finish(Poster.WIDTH, body(sketch, extraHeight));
    }

    /** Draws the runs, and returns where they end. */
    private double body(Sketch sketch, double extraHeight) {
        int lanes = entrants.stream()
                .mapToInt(entrant -> strip(entrant).count())
                .max()
                .orElse(0);
        Rect area = new Rect(
                20,
                58,
                Poster.WIDTH - 40,
                RULER + Math.max(0, extraHeight) + entrants.size() * (HEADING + 12 + 26 * Math.max(4, lanes)));
        draw(sketch, area);
        return area.bottom();
    }

    /** What the marks and the percentages mean, and whether the runs go on past the picture. */
    public String key() {
        return (Comparisons.caveats(runs()) + " ").stripLeading()
                + entrants.stream()
                        .map(entrant -> strip(entrant).key())
                        .filter(key -> !key.isEmpty())
                        .distinct()
                        .map(key -> key + " ")
                        .collect(Collectors.joining())
                + "Each lane's percentage is the share of its whole run that it works."
                + (shown().from() > 0 || shown().to() < endNanos() ? " Only part of the time is drawn." : "");
    }

    /** Unless a range is given, long runs are cut to their first frames, or no span would be wide enough to see. */
    private Range shown() {
        double end = entrants.stream()
                .map(entrant -> entrant.run().timeline())
                .mapToDouble(Comparison::endOfFirstFrames)
                .max()
                .orElse(1);
        return range.orElse(new Range(0, Math.max(1, end)));
    }

    private static double endOfFirstFrames(Timeline timeline) {
        List<Span<FrameStage>> gaps = timeline.gaps().spans();
        int frames = timeline.stats().map(FrameStats::count).orElse(0);
        if (gaps.size() >= MOST_FRAMES) {
            return gaps.get(MOST_FRAMES / 2 - 2).endNanos();
        }
        return gaps.isEmpty() && frames > MOST_FRAMES
                ? timeline.endNanos() * (MOST_FRAMES / 2.0) / frames
                : timeline.endNanos();
    }

    public void draw(Sketch sketch, Rect area) {
        double names = entrants.stream()
                .mapToDouble(entrant -> strip(entrant).nameWidth())
                .max()
                .orElse(0);
        Rect plot = new Rect(
                area.x() + names, area.y() + RULER, area.width() - names - FIGURES_COLUMN, area.height() - RULER);
        Axis axis = new Axis(shown(), plot);
        Rulers.time(sketch, axis, palette, Optional.empty());
        sketch.text("busy", plot.right() + 39, plot.y() - 12, Anchor.END, Typeface.SMALL, palette.muted());
        double height = plot.height() / entrants.size();
        for (int i = 0; i < entrants.size(); i++) {
            entrant(sketch, entrants.get(i), axis, area.band(plot.y() + i * height, height - 4));
        }
    }

    private void entrant(Sketch sketch, Entrant entrant, Axis axis, Rect band) {
        heading(sketch, entrant, band.band(band.y(), HEADING - 1));
        Rect lanes = axis.plot().band(band.y() + HEADING, band.height() - HEADING);
        strip(entrant).draw(sketch, new Axis(axis.range(), lanes));
        statistics(sketch, entrant, band.across(lanes.right() + 56, band.right()));
    }

    private void heading(Sketch sketch, Entrant entrant, Rect row) {
        String name = Typeface.STRONG.shorten(entrant.name(), row.width() / 2.5);
        sketch.box(row, palette.background(), null);
        sketch.line(Shape.Pen.solid(palette.line(), 1), row.x(), row.y() - 2, row.right(), row.y() - 2);
        sketch.text(RightToLeft.isolate(name), row.x(), row.centreY(), Anchor.START, Typeface.STRONG, palette.text());
        double x = row.x() + Typeface.STRONG.width(name) + 10;
        entrant.run().badge().ifPresent(words -> {
            String badge = Typeface.SMALL.shorten(words, row.right() - FIGURES_COLUMN - x);
            Rect plate = row.across(x, x + Typeface.SMALL.width(badge) + 14).inset(0, 1);
            sketch.box(plate, palette.badge(entrant.run().device()), null);
            sketch.label(plate, Typeface.SMALL, palette.text(), List.of(badge));
        });
    }

    private void statistics(Sketch sketch, Entrant entrant, Rect column) {
        Map<String, String> statistics = new LinkedHashMap<>(entrant.statistics());
        for (String row : Comparisons.leastTelling(statistics)) {
            if (column.height() < LEAST_LINE * statistics.size()) {
                statistics.remove(row);
            }
        }
        double line = Math.min(20, column.height() / statistics.size());
        double y = column.y() + line / 2;
        for (Map.Entry<String, String> figure : statistics.entrySet()) {
            boolean leads =
                    List.of(Comparisons.TOTAL_TIME, Comparisons.SPEED_UP).contains(figure.getKey());
            Typeface name = new Typeface(Math.min(12, line), leads);
            Typeface value = new Typeface(Math.min(leads ? 14 : 12, line), leads);
            sketch.text(figure.getKey(), column.x(), y, Anchor.START, name, leads ? palette.text() : palette.muted());
            sketch.text(
                    value.shorten(figure.getValue(), column.width() - 6 - name.width(figure.getKey())),
                    column.right(),
                    y,
                    Anchor.END,
                    value,
                    palette.text());
            y += line;
        }
    }
}
