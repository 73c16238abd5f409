package org.splitswap.show.figure.graph;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.runtime.sched.TaskState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.Narrator;

/** A task graph whose nodes show their state at the cursor, over its critical path and its ready queue. */
public final class GraphFigure {
    private static final double LINE = 19;
    private static final double CURVE_STEPS = 10;

    /** More names than this never fit on a line. */
    private static final int NAMES_LISTED = 30;

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final GraphLayout layout;
    private final GraphResult tasks;
    private final GraphState state;
    private final Rect plot;
    private final double columnWidth;
    private final double rowHeight;

    private GraphFigure(Sketch sketch, Rect area, Viewpoint viewpoint, GraphLayout layout) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.layout = layout;
        palette = viewpoint.palette();
        tasks = viewpoint.run().tasks().orElseThrow();
        state = viewpoint.after().graph();
        plot = area.band(area.y(), area.height() - 2 * LINE - 4);
        columnWidth = Math.min(190, plot.width() / layout.columns().size());
        rowHeight = Math.min(62, plot.height() / Math.max(1, layout.rows()));
    }

    public static void draw(Sketch sketch, Rect area, Viewpoint viewpoint, GraphLayout layout) {
        GraphFigure figure = new GraphFigure(sketch, area, viewpoint, layout);
        if (layout.isDetailed()) {
            layout.edges().forEach(figure::edge);
            IntStream.range(0, layout.slots().size()).forEach(figure::node);
        } else {
            figure.columns();
        }
        figure.captions();
    }

    /** A height at which every node has room for its name and state. */
    public static double roomyHeight(GraphLayout layout) {
        return Math.min(700, 56 * (layout.isDetailed() ? Math.max(2, layout.rows()) : 5)) + 2 * LINE + 4;
    }

    public static Colour fill(TaskState state, Palette palette) {
        return switch (state) {
            case PENDING -> palette.background();
            case READY -> palette.faded(palette.series(3), 0.25);
            case WAITING_FOR_MEMORY -> palette.series(1);
            case RUNNING -> palette.series(0);
            case DONE -> palette.faded(palette.series(4), 0.1);
            case FAILED -> palette.alert();
            case BLOCKED, CANCELLED -> palette.line();
        };
    }

    public static String words(TaskState state) {
        return Keywords.of(state).replace('-', ' ');
    }

    private Rect box(GraphLayout.Slot slot) {
        double left = plot.centreX() + (slot.column() - layout.columns().size() / 2.0) * columnWidth;
        return new Rect(left, plot.centreY() + (slot.row() - 0.5) * rowHeight, columnWidth, rowHeight)
                .inset(columnWidth * 0.12, rowHeight * 0.12);
    }

    private void edge(GraphLayout.Route route) {
        int along = tasks.criticalPath().indexOf(route.from());
        boolean critical = along >= 0 && tasks.criticalPath().indexOf(route.to()) == along + 1;
        Pen pen = critical
                ? Pen.solid(palette.text(), 3)
                : Pen.solid(palette.background().towards(palette.text(), 0.5), 1.2);
        DoubleStream.Builder xy = DoubleStream.builder();
        Rect end = box(route.slots().get(route.slots().size() - 1));
        double head = Math.min(7, columnWidth * 0.1);
        for (int leg = 1; leg < route.slots().size(); leg++) {
            Rect from = box(route.slots().get(leg - 1));
            Rect to = box(route.slots().get(leg));
            for (int step = 0; step <= CURVE_STEPS; step++) {
                double share = step / CURVE_STEPS;
                xy.add(from.right() + (to.x() - head - from.right()) * share)
                        .add(from.centreY() + (to.centreY() - from.centreY()) * share * share * (3 - 2 * share));
            }
        }
        sketch.line(pen, xy.build().toArray());
        sketch.arrow(pen, end.x() - head, end.centreY(), end.x(), end.centreY());
    }

    private void node(int index) {
        TaskRef task = tasks.graph().ref(index);
        TaskState now = state.of(index);
        Rect box = box(layout.slots().get(index));
        Colour fill =
                fill(viewpoint.before().graph().of(index), palette).towards(fill(now, palette), viewpoint.progress());
        sketch.box(box, fill, new Pen(palette.muted(), 1, now == TaskState.PENDING));
        boolean twoLines = box.height() >= 27;
        sketch.label(
                twoLines ? box.band(box.centreY() - 15, 16) : box,
                Typeface.STRONG,
                fill.ink(),
                Sketch.nameWordings(task.name(), box));
        if (twoLines) {
            sketch.label(
                    box.band(box.centreY(), 14),
                    Typeface.SMALL,
                    fill.ink(),
                    now == TaskState.WAITING_FOR_MEMORY
                            ? List.of(words(now), "no memory", "waits")
                            : List.of(words(now)));
        }
        if (viewpoint.selection().lights(task) || viewpoint.isAbout(task)) {
            sketch.halo(box.inset(-1, -1), palette.text());
        }
        sketch.spot(box, new Target.OfTask(task), () -> tip(task));
    }

    /** A task's state, and the policy's reason if it has been placed. */
    private String tip(TaskRef task) {
        Trace<RunState> trace = viewpoint.run().trace();
        String facts = "%s is %s\nLongest path from its start: %s"
                .formatted(
                        task.name(),
                        words(state.of(task.index())),
                        Times.format(tasks.graph().remainingNanos(task.index())));
        return IntStream.iterate(viewpoint.cursor(), index -> index >= 0, index -> index - 1)
                .filter(index -> trace.get(index).event() instanceof GraphEvent event
                        && event.task().equals(task)
                        && !(event instanceof GraphEvent.Done))
                .mapToObj(index -> facts + "\n" + new Narrator(viewpoint.run()).sentenceAt(index))
                .findFirst()
                .orElse(facts);
    }

    /** A graph too large for nodes: a bar for each group of columns, divided by state. */
    private void columns() {
        int bars = (int) Math.min(layout.columns().size(), plot.width() / 10);
        for (int bar = 0; bar < bars; bar++) {
            int[] counts = new int[TaskState.values().length];
            for (List<Integer> tasksOfColumn : layout.columns()
                    .subList(
                            bar * layout.columns().size() / bars,
                            (bar + 1) * layout.columns().size() / bars)) {
                for (int task : tasksOfColumn) {
                    counts[state.of(task).ordinal()]++;
                }
            }
            double total = IntStream.of(counts).sum();
            Rect column = plot.across(plot.x() + bar * plot.width() / bars, plot.x() + (bar + 1) * plot.width() / bars)
                    .inset(0.5, 0);
            double y = column.y();
            for (TaskState each : Stream.of(TaskState.values())
                    .filter(any -> counts[any.ordinal()] > 0)
                    .toList()) {
                Rect part = column.band(y, column.height() * counts[each.ordinal()] / total);
                Supplier<String> text = () -> Counts.format(counts[each.ordinal()]) + " " + words(each);
                sketch.box(part, fill(each, palette), Pen.solid(palette.line(), 0.5));
                if (part.width() > 40) {
                    sketch.label(part, Typeface.SMALL, fill(each, palette).ink(), List.of(text.get()));
                }
                sketch.spot(part, Target.none(), text);
                y = part.bottom();
            }
        }
    }

    private void captions() {
        TaskGraph graph = tasks.graph();
        List<Integer> ranked = tasks.readyQueue(state).limit(NAMES_LISTED).toList();
        // The order of the queue would say which task runs next.
        List<Integer> queue = viewpoint.hidesFuture() ? ranked.stream().sorted().toList() : ranked;
        caption(
                0,
                viewpoint.hidesFuture() ? "Ready tasks:" : "Ready queue:",
                queue.isEmpty()
                        ? "empty"
                        : queue.stream()
                                .map(task -> graph.task(task).name()
                                        + (state.of(task) == TaskState.WAITING_FOR_MEMORY ? " (no memory)" : ""))
                                .collect(Collectors.joining(", ")));
        List<Integer> path = tasks.criticalPath();
        caption(
                1,
                "Critical path:",
                Times.format(graph.remainingNanos(path.get(0))) + " expected, by "
                        + path.stream()
                                .limit(NAMES_LISTED)
                                .map(task -> graph.task(task).name())
                                .collect(Collectors.joining(" → ")));
    }

    private void caption(int line, String heading, String text) {
        double y = plot.bottom() + 4 + (line + 0.5) * LINE;
        double indent = Typeface.STRONG.width("Ready queue:") + 8;
        sketch.text(heading, plot.x(), y, Anchor.START, Typeface.STRONG, palette.text());
        sketch.text(
                Typeface.BODY.shorten(text, plot.width() - indent),
                plot.x() + indent,
                y,
                Anchor.START,
                Typeface.BODY,
                palette.text());
    }
}
