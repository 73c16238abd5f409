package org.splitswap.show.figure.timeline;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.DisplaySpans;
import org.splitswap.runtime.pipeline.DisplayEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Presented;
import org.splitswap.runtime.pipeline.SetBlock;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Refreshes;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** The timeline's rows for the simulated display: the frames that wait for it, and the frame that is on screen. */
record DisplayRows(Sketch sketch, Viewpoint viewpoint, TimelineGeometry geometry) {
    /** Refreshes closer together than this would only be a grey band. */
    private static final double LEAST_REFRESH_PIXELS = 7;

    private static final double CROSS = 4;

    /** A line down the whole plot for each refresh, behind the spans. */
    void drawRefreshes() {
        Rect plot = geometry.axis().plot();
        refreshXs()
                .forEach(x -> sketch.line(
                        new Pen(palette().line(), 1, true),
                        x,
                        plot.y(),
                        x,
                        geometry.screenRow().y()));
    }

    void draw() {
        Optional<Refreshes> refreshes = Refreshes.of(viewpoint.run());
        if (refreshes.isEmpty()) {
            return;
        }
        DisplaySpans display = viewpoint.run().timeline().display();
        Rect screen = geometry.screenRow();
        if (geometry.thin().waiting()) {
            TimelineFigure.explainedName(
                    sketch,
                    geometry,
                    "Waiting to show",
                    RowMeanings.WAITING,
                    geometry.waitingRow(),
                    palette().text());
        }
        TimelineFigure.explainedName(
                sketch,
                geometry,
                "Screen (simulated)",
                "A simulated display: %s\nEach upright line is a refresh"
                        .formatted(refreshes.get().words()),
                screen,
                palette().text());
        TimelineFigure.spansOrBand(
                        sketch,
                        viewpoint,
                        geometry,
                        display.waiting(),
                        geometry.waitingRow(),
                        palette().muted())
                .forEach(this::waiting);
        geometry.sampled(display.drops(), 3 * CROSS).forEach(this::drop);
        List<Span<DisplayEvent.Show>> shown = TimelineFigure.spansOrBand(
                sketch, viewpoint, geometry, display.screen(), screen, palette().muted());
        shown.forEach(span -> shown(span, refreshes.get()));
        refreshXs()
                .forEach(x -> sketch.upright(Pen.solid(palette().text(), 1.5), x, screen.y() - 2, screen.bottom() + 3));
        shown.stream()
                .filter(span -> span.what().tears() && geometry.axis().range().contains(span.startNanos()))
                .forEach(span -> tear(
                        sketch,
                        geometry.axis().x(span.startNanos()),
                        screen,
                        palette(),
                        viewpoint.progressOf(span.startEvent())));
    }

    /** The mark of a tear: a crack down a row. */
    static void tear(Sketch sketch, double x, Rect row, Palette palette, double presence) {
        double top = row.y() - 1;
        double step = (row.height() + 2) / 3;
        double[] crack = {x + 2, top, x - 2, top + step, x + 2, top + 2 * step, x - 2, top + 3 * step};
        sketch.line(Pen.solid(palette.background(), 5), crack);
        sketch.line(Pen.solid(palette.faded(palette.alert(), presence), 2.2), crack);
    }

    /** The mark of a dropped frame. */
    static void cross(Sketch sketch, double x, double y, Pen pen) {
        sketch.line(pen, x - CROSS, y - CROSS, x + CROSS, y + CROSS);
        sketch.line(pen, x - CROSS, y + CROSS, x + CROSS, y - CROSS);
    }

    private DoubleStream refreshXs() {
        Axis axis = geometry.axis();
        return Refreshes.of(viewpoint.run()).stream()
                .filter(refreshes -> refreshes.display().refreshNanos(1) >= LEAST_REFRESH_PIXELS * axis.perPixel())
                .flatMapToLong(refreshes -> LongStream.rangeClosed(
                                refreshes.at((long) axis.range().from()),
                                refreshes.at((long) axis.range().to()))
                        .map(refreshes::nanosOf))
                .filter(axis.range()::contains)
                .mapToDouble(axis::x);
    }

    private void waiting(Span<DisplaySpans.Waiting> span) {
        DisplaySpans.Waiting queue = span.what();
        Rect box = geometry.box(span, geometry.waitingRow());
        double presence = viewpoint.progressOf(span.startEvent());
        Presented first = queue.oldest().get(0);
        String more = queue.count() > queue.oldest().size()
                ? " and " + (queue.count() - queue.oldest().size()) + " more"
                : "";
        String all = queue.oldest().stream()
                        .map(frame -> tag(frame.frame(), frame.set()))
                        .collect(Collectors.joining(", "))
                + more;
        sketch.box(
                box, palette().background(), Pen.solid(palette().faded(palette().series(first.set()), presence), 1.5));
        sketch.label(
                box.inset(2, -1),
                Typeface.SMALL,
                palette().faded(palette().text(), 0.4 + 0.6 * presence),
                queue.count() == 1
                        ? List.of(all)
                        : List.of(
                                all,
                                Counts.of(queue.count(), "frame"),
                                tag(first.frame(), first.set()) + "+" + (queue.count() - 1)));
        sketch.spot(
                box,
                target(first.frame(), first.set(), span),
                () -> "Drawn, and waiting for the simulated display: " + all + "\n"
                        + TimelineFigure.times(span, viewpoint));
    }

    private void drop(Span<DisplayEvent.Drop> span) {
        DisplayEvent.Drop drop = span.what();
        Rect row = geometry.waitingRow();
        double x = geometry.axis().x(span.startNanos());
        cross(sketch, x, row.centreY(), Pen.solid(palette().background(), 5));
        cross(
                sketch,
                x,
                row.centreY(),
                Pen.solid(palette().faded(palette().alert(), viewpoint.progressOf(span.startEvent())), 2.2));
        sketch.spot(
                row.across(x - CROSS - 2, x + CROSS + 2),
                target(drop.frame(), drop.set(), span),
                () -> "Frame %s is dropped: frame %s takes its place before a refresh can show it"
                        .formatted(drop.frame(), drop.by()));
    }

    /** A frame is repeated from the first refresh that starts with it on screen after it has been scanned whole. */
    private void shown(Span<DisplayEvent.Show> span, Refreshes refreshes) {
        DisplayEvent.Show show = span.what();
        Rect box = geometry.box(span, geometry.screenRow());
        Colour fill = palette().faded(palette().series(show.set()), viewpoint.progressOf(span.startEvent()));
        long repeatedFrom = refreshes.nanosOf(refreshes.of(span) + (show.tears() ? 2 : 1));
        double split = Math.max(box.x(), Math.min(box.right(), geometry.axis().x(repeatedFrom)));
        Rect repeated = box.across(split, box.right());
        String tag = tag(show.frame(), show.set());
        sketch.box(box, fill, null);
        if (repeated.width() >= 2) {
            sketch.hatch(repeated, palette().background());
            sketch.platedLabel(
                    repeated.inset(2, -1),
                    Typeface.SMALL,
                    fill.ink(),
                    fill,
                    List.of(tag + " repeated", "repeated", "again"));
        }
        sketch.label(
                box.across(box.x(), split).inset(2, -1),
                Typeface.STRONG,
                fill.ink(),
                show.tears() ? List.of(tag + " tears", tag) : List.of(tag));
        if (span.startEvent() == viewpoint.cursor()
                || viewpoint.selection().lights(new FrameStage(Stage.RENDER, show.frame(), show.set()))) {
            Highlights.ring(
                    sketch,
                    box,
                    palette(),
                    span.startEvent() == viewpoint.cursor() || Highlights.isStrong(span, viewpoint));
        }
        sketch.spot(
                box,
                target(show.frame(), show.set(), span),
                () -> "Frame %s is on the simulated screen, from set %s%s%s\n%s"
                        .formatted(
                                show.frame(),
                                SetBlock.letter(show.set()),
                                show.tears()
                                        ? "\nIt came with " + Counts.percent(show.scanned())
                                                + " of a refresh scanned, so the picture tears"
                                        : "",
                                repeated.width() >= 2
                                        ? "\nWhere it is hatched, a refresh found no new frame and showed it again"
                                        : "",
                                TimelineFigure.times(span, viewpoint)));
    }

    private static Target target(int frame, int set, Span<?> span) {
        return new Target.OfSpan(new FrameStage(Stage.RENDER, frame, set), span.startEvent());
    }

    private static String tag(int frame, int set) {
        return CommandLabels.tag(new FrameStage(Stage.RENDER, frame, set));
    }

    private Palette palette() {
        return viewpoint.palette();
    }
}
