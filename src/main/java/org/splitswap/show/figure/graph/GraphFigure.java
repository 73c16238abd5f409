package org.splitswap.show.figure.graph;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Times;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.exec.LaneKind;
import org.splitswap.runtime.sched.GraphEvent;
import org.splitswap.runtime.sched.GraphState;
import org.splitswap.runtime.sched.TaskGraph;
import org.splitswap.runtime.sched.TaskRef;
import org.splitswap.runtime.sched.TaskState;
import org.splitswap.show.figure.Detail;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;

/** A task graph whose nodes show their time and their state at the cursor, over its critical path and its ready queue. */
public final class GraphFigure {
    private static final double LINE = 19;

    /** A node this tall has room for its time below its name. */
    private static final double TWO_LINES = 23;

    /** And this tall, for its state on a line of its own. */
    private static final double THREE_LINES = 37;

    /** More names than this never fit on a line. */
    private static final int NAMES_LISTED = 30;

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final GraphLayout layout;
    private final GraphResult tasks;
    private final GraphState state;
    private final Rect plot;
    private final GraphGeometry geometry;

    private GraphFigure(Sketch sketch, Viewpoint viewpoint, GraphGeometry geometry) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.geometry = geometry;
        layout = geometry.layout();
        plot = geometry.plot();
        palette = viewpoint.palette();
        tasks = viewpoint.run().tasks().orElseThrow();
        state = viewpoint.nearest().graph();
    }

    public static void draw(Sketch sketch, Viewpoint viewpoint, GraphGeometry geometry) {
        GraphFigure figure = new GraphFigure(sketch, viewpoint, geometry);
        if (geometry.layout().isDetailed()) {
            List<Integer> bold = viewpoint.shows(Detail.CRITICAL_PATH) ? figure.tasks.criticalPath() : List.of();
            new GraphEdges(sketch, geometry, figure.palette, bold).draw();
            figure.nodes();
            figure.scrollMarks();
        } else {
            figure.columns();
        }
        figure.captions();
    }

    /** A height at which every node has room for its name and its time. */
    public static double roomyHeight(GraphLayout layout, double width) {
        return GraphGeometry.roomyHeight(layout, width);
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

    private void nodes() {
        GraphState before = viewpoint.before().graph();
        GraphState after = viewpoint.after().graph();
        for (int index = 0; index < layout.slots().size(); index++) {
            Rect box = geometry.box(layout.slots().get(index)).within(plot);
            if (box.width() > 0 && box.height() > 0) {
                node(
                        tasks.graph().ref(index),
                        box,
                        fill(before.of(index), palette).towards(fill(after.of(index), palette), viewpoint.progress()));
            }
        }
    }

    private void node(TaskRef task, Rect box, Colour fill) {
        TaskState now = state.of(task.index());
        String time = time(task.index());
        List<String> names = Sketch.nameWordings(task.name(), box);
        sketch.box(box, fill, new Pen(palette.muted(), 1, now == TaskState.PENDING));
        if (box.height() >= TWO_LINES) {
            String brief = now == TaskState.WAITING_FOR_MEMORY ? "no memory" : words(now);
            List<List<String>> below = box.height() >= THREE_LINES
                    ? List.of(List.of(time), List.of(words(now), brief))
                    : List.of(List.of(time + " · " + brief, time));
            double line = Math.min(15, box.height() / (below.size() + 1));
            double y = box.centreY() - line * (below.size() + 1) / 2;
            sketch.label(box.band(y, line), Typeface.STRONG, fill.ink(), names);
            for (List<String> wordings : below) {
                y += line;
                sketch.label(box.band(y, line), Typeface.SMALL, fill.ink(), wordings);
            }
        } else {
            sketch.label(
                    box,
                    Typeface.STRONG,
                    fill.ink(),
                    Stream.concat(Stream.of(RightToLeft.isolate(task.name()) + " · " + time), names.stream())
                            .toList());
        }
        if (viewpoint.selection().lights(task) || viewpoint.isAbout(task)) {
            sketch.halo(box.inset(-1, -1), palette.text());
        }
        sketch.spot(box, new Target.OfTask(task), () -> tip(task));
    }

    /** What a task took if it is done, and until then, after "≈", what it is expected to take on its best lane. */
    private String time(int task) {
        return taken(task)
                .map(Times::format)
                .orElseGet(() -> "≈" + Times.format(tasks.graph().task(task).shortestNanos()));
    }

    private Optional<Long> taken(int task) {
        return state.of(task) == TaskState.DONE
                ? tasks.lastTry(task).map(last -> last.span().nanos())
                : Optional.empty();
    }

    /** Bars at the bottom and the right say which part of a magnified graph is in view. */
    private void scrollMarks() {
        Rect sheet = geometry.sheet();
        if (sheet.width() > plot.width() + 1) {
            Axis along = new Axis(new Range(sheet.x(), sheet.right()), plot);
            sketch.box(along.box(plot.x(), plot.right(), plot.band(plot.bottom() + 1, 3)), palette.muted(), null);
        }
        if (sheet.height() > plot.height() + 1) {
            double share = plot.height() / sheet.height();
            sketch.box(
                    new Rect(plot.right() - 1, plot.y() + (plot.y() - sheet.y()) * share, 3, plot.height() * share),
                    palette.muted(),
                    null);
        }
    }

    /** A task's state, and the policy's reason if it has been placed. */
    private String tip(TaskRef task) {
        Trace<RunState> trace = viewpoint.run().trace();
        String facts = "%s is %s%s\nExpected: %s\nLongest path from its start: %s"
                .formatted(
                        task.name(),
                        words(state.of(task.index())),
                        taken(task.index())
                                .map(nanos -> ", and took " + Times.format(nanos))
                                .orElse(""),
                        tasks.graph().task(task.index()).expectedNanos().entrySet().stream()
                                .map(lane -> Times.format(lane.getValue())
                                        + (lane.getKey() == LaneKind.GPU ? " on a stream" : " on a worker"))
                                .collect(Collectors.joining(", ")),
                        Times.format(tasks.graph().remainingNanos(task.index())));
        OptionalInt news = trace.latest(
                viewpoint.cursor(),
                event -> event instanceof GraphEvent change
                        && change.task().equals(task)
                        && !(change instanceof GraphEvent.Done));
        return news.isPresent() ? facts + "\n" + viewpoint.narrator().sentenceAt(news.getAsInt()) : facts;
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
                                .map(task -> RightToLeft.isolate(
                                                graph.task(task).name())
                                        + (state.of(task) == TaskState.WAITING_FOR_MEMORY ? " (no memory)" : ""))
                                .collect(Collectors.joining(", ")));
        if (!viewpoint.shows(Detail.CRITICAL_PATH)) {
            return;
        }
        List<Integer> path = tasks.criticalPath();
        caption(
                1,
                "Critical path:",
                Times.format(graph.remainingNanos(path.get(0))) + " expected, by "
                        + path.stream()
                                .limit(NAMES_LISTED)
                                .map(task ->
                                        RightToLeft.isolate(graph.task(task).name()))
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
