package org.splitswap.show.figure.paper;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.splitswap.base.Counts;
import org.splitswap.base.RightToLeft;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.MapResult;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.sched.TaskState;
import org.splitswap.show.figure.View;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.figure.graph.GraphFigure;
import org.splitswap.show.figure.history.HistoryFigure;
import org.splitswap.show.figure.timeline.TimelineKeys;
import org.splitswap.show.figure.warp.WarpPage;
import org.splitswap.show.narrate.pool.Notation;

/** What the marks of an exported figure mean. */
final class Legend {
    private static final double LINE = 22;
    private static final double SWATCH = 22;

    /** A pool's legend lists its blocks while there are no more than this. */
    private static final int MOST_BLOCKS = 18;

    private record Key(String words, Consumer<Rect> swatch) {}

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final List<Key> keys = new ArrayList<>();

    Legend(Sketch sketch, Viewpoint viewpoint) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        palette = viewpoint.palette();
    }

    /** Draws the keys in rows from the top of an area, and returns the height that they took. */
    double draw(View view, Rect area) {
        switch (view) {
            case TIMELINE -> timeline();
            case POOL -> pool();
            case HISTORY -> keys.addAll(keys(sketch, HistoryFigure.of(viewpoint)));
            case MAP -> map();
            case GRAPH -> graph();
            case WARP -> new WarpPage(sketch, viewpoint).keys((words, mark) -> keys.add(new Key(words, mark)));
            case CHART -> keys.add(new Key("1,024 bytes", this::kilobyte));
        }
        return draw(sketch, palette, keys, area);
    }

    /** The same for a history, which may be of several runs. */
    static double draw(Sketch sketch, HistoryFigure history, Rect area) {
        return draw(sketch, history.palette(), keys(sketch, history), area);
    }

    private static List<Key> keys(Sketch sketch, HistoryFigure history) {
        List<Key> keys = new ArrayList<>();
        history.keys(sketch, (words, mark) -> keys.add(new Key(words, mark)));
        keys.add(new Key("1,024 bytes", rect -> kilobyte(sketch, history.palette(), rect)));
        return keys;
    }

    private static double draw(Sketch sketch, Palette palette, List<Key> keys, Rect area) {
        double x = area.x();
        double y = area.y();
        for (Key key : keys) {
            String words = Typeface.SMALL.shorten(key.words(), area.width() - SWATCH - 6);
            double width = SWATCH + 6 + Typeface.SMALL.width(words);
            if (x + width > area.right()) {
                x = area.x();
                y += LINE;
            }
            key.swatch().accept(new Rect(x, y + 5, SWATCH, 12));
            sketch.text(words, x + SWATCH + 6, y + 11, Anchor.START, Typeface.SMALL, palette.text());
            x += width + 18;
        }
        return y + LINE - area.y();
    }

    private void timeline() {
        viewpoint
                .run()
                .ring()
                .ifPresent(new TimelineKeys(sketch, viewpoint, (words, mark) -> keys.add(new Key(words, mark)))::list);
        if (viewpoint.run().tasks().isPresent()) {
            filled("a task, in its block's colour", palette.series(0));
            arrow("dependency", 1.2);
            keys.add(new Key("stall: no memory", rect -> sketch.hatch(rect, palette.alert())));
            idle();
        } else if (viewpoint.run().ring().isEmpty()) {
            filled("the copy of a block", palette.series(0));
        }
        if (viewpoint.cursor() < viewpoint.horizon()) {
            filled("still to come", palette.faded(palette.series(0), 0));
        }
    }

    private void pool() {
        if (viewpoint.after().pool() instanceof CachingState cache
                && cache.recording().isPresent()) { // the picture has its own key to the colours
            AllocatorPictures.of(viewpoint.run())
                    .keys(sketch, palette, (words, mark) -> keys.add(new Key(words, mark)));
            keys.add(new Key("internal fragmentation", rect -> sketch.hatch(rect, palette.series(0))));
            keys.add(new Key("1,024 bytes", this::kilobyte));
            return;
        }
        Notation notation = Notation.of(viewpoint.run().layout());
        List<Block> blocks = viewpoint.after().pool().blocks();
        if (blocks.size() <= MOST_BLOCKS) {
            blocks.forEach(block -> filled(
                    "%s: %s in %s at %s"
                                    .formatted(
                                            RightToLeft.isolate(block.name()),
                                            notation.size(block.requested()),
                                            notation.size(block.size()),
                                            notation.address(block.offset()))
                            + (block.reserved() ? ", reserved" : ""),
                    viewpoint.colourOf(block.name())));
        } else {
            filled(Counts.of(blocks.size(), "block") + " in use", palette.series(0));
        }
        keys.add(new Key("free", rect -> sketch.box(rect, null, new Pen(palette.muted(), 1, true))));
        AllocatorPictures.of(viewpoint.run()).keys(sketch, palette, (words, mark) -> keys.add(new Key(words, mark)));
        keys.add(new Key("internal fragmentation", rect -> sketch.hatch(rect, palette.series(0))));
        Conventions conventions = notation.layout().conventions();
        if (conventions.header() > 0 && notation.layout().allocator() == AllocatorKind.BUDDY) {
            keys.add(new Key(
                    "header of " + notation.size(conventions.header()),
                    rect -> sketch.box(rect.inset(8, 0), palette.text(), null)));
        }
        conventions.page().ifPresent(page -> keys.add(new Key("1 page = " + Sizes.format(page), rect -> {})));
        keys.add(new Key("1,024 bytes", this::kilobyte));
    }

    private void map() {
        MapResult map = viewpoint.run().map().orElseThrow();
        filled(
                "a point, coloured by its "
                        + (map.own().isPresent()
                                ? "label; six colours go round"
                                : map.labelsAreFeatures() ? "cluster" : "grid cell"),
                palette.series(0));
        filled(
                (map.own().isPresent() ? "label -1" : "outside") + ", or not yet labelled",
                palette.background().towards(palette.text(), 0.45));
        keys.add(new Key(
                "%s of %s are drawn".formatted(Counts.format(map.sample().size()), Counts.of(map.points(), "point")),
                rect -> {}));
        keys.add(new Key("A filled buffer is being read or written.", rect -> {}));
    }

    private void graph() {
        Stream.of(TaskState.values())
                .filter(state -> state != TaskState.CANCELLED)
                .forEach(state -> keys.add(new Key(
                        GraphFigure.words(state),
                        rect -> sketch.box(rect, GraphFigure.fill(state, palette), Pen.solid(palette.muted(), 1)))));
        arrow("critical path", 3);
        keys.add(new Key(
                "an expected time; a task that is done shows the time that it took",
                rect -> sketch.label(rect.inset(0, -2), Typeface.STRONG, palette.text(), List.of("≈"))));
    }

    private void idle() {
        keys.add(new Key(
                "idle",
                rect -> sketch.line(
                        new Pen(palette.muted(), 1, true), rect.x(), rect.centreY(), rect.right(), rect.centreY())));
    }

    private void arrow(String words, double width) {
        keys.add(new Key(
                words,
                rect -> sketch.arrow(
                        Pen.solid(palette.text(), width), rect.x(), rect.centreY(), rect.right(), rect.centreY())));
    }

    private void kilobyte(Rect rect) {
        kilobyte(sketch, palette, rect);
    }

    private static void kilobyte(Sketch sketch, Palette palette, Rect rect) {
        sketch.label(rect.inset(-4, 0), Typeface.SMALL, palette.text(), List.of("1K ="));
    }

    private void filled(String words, Colour colour) {
        keys.add(new Key(words, rect -> sketch.box(rect, colour, null)));
    }
}
