package org.splitswap.show.figure.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Search;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.fit.FitEvent;
import org.splitswap.runtime.memory.fit.FitState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.figure.pool.AddressBar;
import org.splitswap.show.figure.pool.BlockFocus;
import org.splitswap.show.figure.pool.PoolPicture;

/** The free list in its order, above the address bar. */
public record FitPicture(PoolLayout layout) implements PoolPicture {
    private static final double NAME_COLUMN = 88;
    private static final double MARGIN = 22;

    /** A tag, and below it the marks of the search. */
    private static final double ABOVE_LIST = 38;

    @Override
    public Axis axis(Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        double room = room(area);
        double height = Math.min(72, 0.36 * room);
        double top = listRow(area).bottom() + Math.min(110, room - listRow(area).height() - height);
        return new Axis(
                chosen.orElseGet(() -> BlockFocus.range(viewpoint)),
                listRow(area).band(top, height));
    }

    @Override
    public double posterHeight(Viewpoint viewpoint) {
        return 250;
    }

    @Override
    public void draw(Sketch sketch, Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        Axis axis = axis(area, viewpoint, chosen);
        FitState pool = (FitState) viewpoint.nearest().pool();
        Palette palette = viewpoint.palette();
        Rect row = listRow(area);
        double right = row.x() - 10;
        sketch.text("Free list", right, row.centreY() - 15, Shape.Anchor.END, Typeface.STRONG, palette.text());
        sketch.text(
                order(pool.layout().conventions().freeList()),
                right,
                row.centreY(),
                Shape.Anchor.END,
                Typeface.SMALL,
                palette.muted());
        sketch.text(
                Counts.of(pool.freeList().size(), "hole"),
                right,
                row.centreY() + 15,
                Shape.Anchor.END,
                Typeface.SMALL,
                palette.muted());
        sketch.text("Memory", right, axis.plot().centreY(), Shape.Anchor.END, Typeface.STRONG, palette.text());

        usedFromTheStart(sketch, palette, axis, pool);
        AddressBar bar = new AddressBar(sketch, viewpoint, axis, axis.plot());
        bar.draw();
        bar.ruler();
        ListFigure list = new ListFigure(sketch, viewpoint, axis, row);
        list.draw();
        list.rover(pool);
        if (!list.seeker(area.y() + 9)) {
            bar.tag(area.y() + 9);
        }
        point(sketch, viewpoint, bar, axis, area.y() + 9);
    }

    @Override
    public void keys(Sketch sketch, Palette palette, BiConsumer<String, Consumer<Rect>> key) {
        if (!layout.conventions().holes().isEmpty()) {
            key.accept("used from the start", rect -> sketch.box(rect, palette.line(), null));
        }
        if (layout.allocator() == AllocatorKind.NEXT_FIT) {
            key.accept("where next fit starts", rect -> ListFigure.rover(sketch, palette, rect));
        }
    }

    /** Rings the memory that a search or a merge is about. */
    private static void point(Sketch sketch, Viewpoint viewpoint, AddressBar bar, Axis axis, double tagY) {
        Palette palette = viewpoint.palette();
        Event event = viewpoint.event().orElse(null);
        Colour good = palette.faded(palette.good(), viewpoint.progress());
        if (event instanceof FitEvent.HoleSearch search && viewpoint.progress() == 1) {
            search.chosen().ifPresent(hole -> sketch.halo(bar.box(hole), good));
        } else if (event instanceof FitEvent.Coalesce merge) {
            sketch.halo(bar.box(merge.extent()), good);
        } else if (event instanceof FitEvent.NeighbourTest test) {
            sketch.halo(bar.box(((FitState) viewpoint.after().pool()).withFreeNeighbours(test.extent())), good);
            String verdict = !test.merges()
                    ? "no free neighbour: no merge"
                    : test.below() == test.above()
                            ? "both neighbours are free: merge"
                            : test.below() == FitEvent.Neighbour.FREE
                                    ? "the neighbour below is free: merge"
                                    : "the neighbour above is free: merge";
            sketch.tag(
                    verdict,
                    axis.plot().centreX(),
                    tagY,
                    axis.plot(),
                    test.merges() ? good : palette.faded(palette.muted(), viewpoint.progress()));
        }
    }

    /** The memory between given holes, and the cuts between segments, wherever they are far enough apart to be told. */
    private static void usedFromTheStart(Sketch sketch, Palette palette, Axis axis, FitState pool) {
        List<Extent> usable = pool.usable();
        Rect bar = axis.plot();
        int first = Search.first(
                usable.size(), index -> usable.get(index).end() > axis.range().from());
        int last = Search.first(
                usable.size(),
                index -> usable.get(index).offset() >= axis.range().to());
        if (last - first > bar.width() / 6) {
            return;
        }
        for (int index = Math.max(0, first - 1); index < last; index++) {
            long from = usable.get(index).end();
            long to = index + 1 < usable.size()
                    ? usable.get(index + 1).offset()
                    : pool.layout().size();
            if (from < to && axis.shows(from, to)) {
                Rect box = axis.box(from, to, bar);
                sketch.box(box, palette.line(), null);
                sketch.label(box, Typeface.SMALL, palette.line().ink(), List.of("used"));
                sketch.spot(box, Target.none(), () -> "Used from the start. It is never freed, and never moves.");
            } else if (from == to && to < pool.layout().size() && axis.range().contains(to)) {
                sketch.line(Shape.Pen.solid(palette.text(), 2), axis.x(to), bar.y() - 5, axis.x(to), bar.bottom() + 5);
            }
        }
    }

    private static String order(Conventions.FreeList order) {
        return switch (order) {
            case ADDRESS -> "by address";
            case LIFO -> "LIFO";
            case FIFO -> "FIFO";
            case SMALLEST_FIRST -> "smallest first";
            case LARGEST_FIRST -> "largest first";
        };
    }

    private static Rect listRow(Rect area) {
        return new Rect(
                area.x() + NAME_COLUMN,
                area.y() + ABOVE_LIST,
                Math.max(1, area.width() - NAME_COLUMN - MARGIN),
                Math.max(32, Math.min(46, 0.3 * room(area))));
    }

    /** The height for the list, its ties and the bar. */
    private static double room(Rect area) {
        return Math.max(70, area.height() - ABOVE_LIST - AddressBar.RULER_HEIGHT);
    }
}
