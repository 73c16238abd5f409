package org.splitswap.show.figure.paper;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Keywords;
import org.splitswap.base.RightToLeft;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.compare.PoolComparison;
import org.splitswap.show.figure.draw.Figure;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.figure.graph.GraphFigure;
import org.splitswap.show.figure.graph.GraphGeometry;
import org.splitswap.show.figure.graph.GraphLayout;
import org.splitswap.show.figure.history.HistoryFigure;
import org.splitswap.show.figure.map.MapFigure;
import org.splitswap.show.figure.memory.ChartFigure;
import org.splitswap.show.figure.memory.PoolStatus;
import org.splitswap.show.figure.pool.PoolPicture;
import org.splitswap.show.figure.timeline.LaneRows;
import org.splitswap.show.figure.timeline.SetsFigure;
import org.splitswap.show.figure.timeline.TimelineFigure;
import org.splitswap.show.figure.timeline.TimelineGeometry;
import org.splitswap.show.figure.warp.WarpFigure;
import org.splitswap.show.figure.warp.WarpPage;
import org.splitswap.show.narrate.Summary;
import org.splitswap.show.narrate.pool.Notation;

/**
 * A view that can stand alone on a slide: with title, badge, figures, legend and caption.
 *
 * @param range the times or addresses to show; the whole if absent
 * @param narrated whether it has the caption of the step or the event at the cursor
 */
public record Poster(View view, Viewpoint viewpoint, Optional<Range> range, boolean narrated) implements Exportable {
    /** Posters are laid out at this width and then scaled, so text keeps its share of a slide at any resolution. */
    static final double WIDTH = 1040;

    private static final double MARGIN = 20;
    static final Typeface TITLE = new Typeface(21, true);
    private static final Typeface SUBTITLE = new Typeface(14, false);
    private static final Typeface SENTENCE = new Typeface(15, false);

    /** At the end of a run that takes time, the last event is of no interest, and gets no sentence. */
    public Poster(View view, Viewpoint viewpoint, Optional<Range> range) {
        this(
                view,
                viewpoint,
                range,
                viewpoint.cursor() < viewpoint.run().trace().last()
                        || viewpoint.run().scenario().isPoolOnly()
                        || view == View.WARP);
    }

    public Poster {
        if (!view.suits(viewpoint.run())) {
            throw BadInputException.at(
                    viewpoint.run().scenario().source(),
                    0,
                    "this run has no %s; it has: %s"
                            .formatted(
                                    Keywords.of(view),
                                    Stream.of(View.values())
                                            .filter(other -> other.suits(viewpoint.run()))
                                            .map(Keywords::of)
                                            .collect(Collectors.joining(", "))));
        }
    }

    @Override
    public Palette palette() {
        return viewpoint.palette();
    }

    @Override
    public String title() {
        return viewpoint.run().scenario().title();
    }

    @Override
    public Figure figure(double extraHeight) {
        Sketch sketch = new Sketch();
        Rect column = new Rect(MARGIN, MARGIN, WIDTH - 2 * MARGIN, 0);
        double y = heading(sketch, column);
        y = body(sketch, column.band(y, 0), extraHeight) + 10;
        y += new Legend(sketch, viewpoint).draw(view, column.band(y, 0));
        return sketch.finish(WIDTH, Math.ceil(write(sketch, captions(), column.band(y, 0)) + MARGIN - 6));
    }

    /** The user's notes stay, or their pins would point at nothing. */
    @Override
    public Figure bare(double extraHeight) {
        Sketch sketch = new Sketch();
        Rect column = new Rect(MARGIN, MARGIN, WIDTH - 2 * MARGIN, 0);
        double y = write(sketch, notes(), column.band(body(sketch, column, extraHeight), 0));
        viewpoint
                .run()
                .badge()
                .filter(any -> viewpoint.run().device().isMeasured())
                .ifPresent(badge -> sketch.text(
                        Typeface.SMALL.shorten(badge, column.width()),
                        column.right(),
                        y + 12,
                        Anchor.END,
                        Typeface.SMALL,
                        palette().muted()));
        return sketch.finish(WIDTH, y + MARGIN);
    }

    /** Writes paragraphs from the top of a column, and returns where they end. */
    private double write(Sketch sketch, List<String> paragraphs, Rect column) {
        double y = column.y();
        for (String paragraph : paragraphs) {
            for (String line : SENTENCE.wrap(paragraph, column.width())) {
                sketch.text(
                        line,
                        column.x(),
                        y + 16,
                        Anchor.START,
                        SENTENCE,
                        palette().text());
                y += 22;
            }
            y += 4;
        }
        return y;
    }

    private List<String> notes() {
        return viewpoint.notes().entrySet().stream()
                .filter(note -> view == View.TIMELINE)
                .map(note -> "Note " + viewpoint.marks().numberOf(note.getKey()) + ": "
                        + RightToLeft.isolate(note.getValue()))
                .toList();
    }

    private List<String> captions() {
        List<String> captions = new ArrayList<>();
        if (view == View.TIMELINE) {
            LaneRows.of(viewpoint).caveat(viewpoint.run()).ifPresent(captions::add);
            captions.addAll(notes());
            viewpoint.tape().ifPresent(measure -> captions.add("Between the arrows: " + measure.words() + "."));
        }
        if (narrated) {
            // The summary of a step that the user did not write starts with its cause, so it needs no heading.
            int step = viewpoint.step();
            boolean headed = !viewpoint.showsWholeStep()
                    || step <= viewpoint.run().scenario().steps().size();
            captions.add("Step " + step + ": " + (headed ? viewpoint.narrator().heading(step) + ". " : "")
                    + viewpoint.caption());
        }
        return captions;
    }

    private double heading(Sketch sketch, Rect column) {
        Palette palette = viewpoint.palette();
        double titleEnd = viewpoint
                .run()
                .badge()
                .map(badge -> badge(sketch, badge, column).x() - 16)
                .orElse(column.right());
        double y = column.y();
        for (String line :
                TITLE.wrap(title(), titleEnd - column.x()).stream().limit(3).toList()) {
            sketch.text(RightToLeft.isolate(line), column.x(), y + 12, Anchor.START, TITLE, palette.text());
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

    /** Draws the badge at the top right of a column, and returns its place. */
    private Rect badge(Sketch sketch, String words, Rect column) {
        String shown = Typeface.STRONG.shorten(words, column.width() / 2);
        double width = Typeface.STRONG.width(shown) + 22;
        Rect plate = new Rect(column.right() - width, column.y(), width, 25);
        sketch.box(plate, palette().badge(viewpoint.run().device()), null);
        sketch.text(
                shown,
                plate.centreX(),
                plate.centreY(),
                Anchor.MIDDLE,
                Typeface.STRONG,
                palette().text());
        return plate;
    }

    private String subtitle() {
        Run run = viewpoint.run();
        if (run.end().pool() instanceof CachingState cache
                && cache.recording().isPresent()
                && (view == View.POOL || view == View.CHART)) {
            return view == View.POOL
                    ? "PyTorch's cache: " + PoolStatus.of(viewpoint).words()
                    : "PyTorch's cache over the run. "
                            + (viewpoint.hidesAny() ? "The future is hidden." : Summary.memory(run));
        }
        return switch (view) {
            case TIMELINE -> "Timeline: " + viewpoint.timelineSummary();
            case HISTORY -> PoolComparison.nameOf(run.layout().allocator()) + ": the pool after each operation";
            case POOL ->
                "Memory pool: " + Notation.of(run.layout()).size(run.layout().size()) + " · "
                        + PoolStatus.of(viewpoint).words();
            case MAP -> "Clusters: " + MapFigure.status(viewpoint);
            case WARP -> "Kernel " + run.launch().orElseThrow().kernel() + ": " + WarpFigure.status(viewpoint);
            case GRAPH -> "Tasks: " + Summary.scheduler(run.tasks().orElseThrow());
            case CHART ->
                "The pool over the run. " + (viewpoint.hidesAny() ? "The future is hidden." : Summary.leaks(run));
        };
    }

    /** Draws the view below the top of a column, and returns where it ends. */
    private double body(Sketch sketch, Rect top, double extraHeight) {
        DoubleFunction<Rect> areaOf = height -> top.band(top.y(), Math.max(0.7 * height, height + extraHeight));
        Run run = viewpoint.run();
        return switch (view) {
            case TIMELINE -> {
                double roomy = TimelineGeometry.roomyHeight(viewpoint);
                Rect area = TimelineGeometry.hasManyLanes(viewpoint)
                        ? top.band(
                                top.y(),
                                Math.max(2 * TimelineGeometry.leastHeight(run.timeline()), roomy + extraHeight))
                        : areaOf.apply(roomy);
                Range shown = range.orElse(TimelineGeometry.whole(viewpoint));
                TimelineFigure.draw(sketch, viewpoint, TimelineGeometry.of(area, viewpoint, shown, false));
                yield area.bottom();
            }
            case POOL -> {
                PoolPicture picture = AllocatorPictures.of(run);
                Rect area = areaOf.apply(picture.posterHeight(viewpoint));
                picture.draw(sketch, area, viewpoint, range.or(() -> Optional.of(picture.whole(run))));
                yield area.bottom();
            }
            case HISTORY -> {
                HistoryFigure figure = HistoryFigure.of(viewpoint);
                Rect area = areaOf.apply(figure.roomyHeight(top.width()));
                figure.draw(sketch, area, range.orElse(figure.history().usual()));
                yield area.bottom();
            }
            case GRAPH -> {
                GraphLayout layout = GraphLayout.of(run.tasks().orElseThrow().graph());
                Rect area = areaOf.apply(GraphFigure.roomyHeight(layout, top.width()));
                GraphFigure.draw(sketch, viewpoint, GraphGeometry.whole(area, layout));
                yield area.bottom();
            }
            case WARP -> new WarpPage(sketch, viewpoint).draw(top, extraHeight);
            case CHART -> {
                Rect area = areaOf.apply(320);
                ChartFigure.draw(sketch, area, viewpoint);
                yield area.bottom();
            }
            case MAP -> {
                MapResult map = run.map().orElseThrow();
                Bounds bounds = map.focus();
                Rect area =
                        areaOf.apply(Math.min(640, top.width() * bounds.height() / bounds.width()) + MapFigure.CAPTION);
                new MapFigure(map, area, MapFigure.Zoom.WHOLE).draw(sketch, viewpoint);
                new SetsFigure(sketch, top.band(area.bottom(), SetsFigure.HEIGHT), viewpoint).draw();
                yield area.bottom() + SetsFigure.HEIGHT;
            }
        };
    }
}
