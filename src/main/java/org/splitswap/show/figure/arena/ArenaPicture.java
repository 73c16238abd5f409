package org.splitswap.show.figure.arena;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.arena.ArenaEvent;
import org.splitswap.runtime.memory.arena.ArenaState;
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
import org.splitswap.show.narrate.pool.Notation;

/**
 * An arena's pointer under the address bar, and above it the pointer's last moves, the latest lowest. They make a staircase
 * that only a reset brings back.
 */
public final class ArenaPicture implements PoolPicture {
    private static final double NAME_COLUMN = 88;
    private static final double MARGIN = 22;
    private static final double HEADING = 20;
    private static final double MOVE_ROW = 15;

    /** The pointer's tag and arrow, between the moves and the bar. */
    private static final double POINTER_ROW = 28;

    /** Moves are looked for among so many events, so that drawing never walks a long trace. */
    private static final int MOST_BACK = 2000;

    /** A move of the pointer, and the event that made it. */
    private record Bump(int event, long from, long to, Optional<String> owner) {}

    @Override
    public Axis axis(Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        double height = Math.max(46, Math.min(64, 0.2 * area.height()));
        return new Axis(
                chosen.orElseGet(() -> BlockFocus.range(viewpoint)),
                new Rect(
                        area.x() + NAME_COLUMN,
                        area.bottom() - AddressBar.RULER_HEIGHT - height,
                        Math.max(1, area.width() - NAME_COLUMN - MARGIN),
                        height));
    }

    @Override
    public double posterHeight(Viewpoint viewpoint) {
        return 290;
    }

    @Override
    public void draw(Sketch sketch, Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        Axis axis = axis(area, viewpoint, chosen);
        Rect plot = axis.plot();
        Palette palette = viewpoint.palette();
        ArenaState pool = (ArenaState) viewpoint.nearest().pool();
        Rect stairs = plot.band(area.y() + HEADING, Math.max(MOVE_ROW, plot.y() - POINTER_ROW - area.y() - HEADING));
        double right = plot.x() - 10;
        sketch.text("Last moves", right, stairs.bottom() - 22, Shape.Anchor.END, Typeface.STRONG, palette.text());
        sketch.text("latest lowest", right, stairs.bottom() - 7, Shape.Anchor.END, Typeface.SMALL, palette.muted());
        sketch.text("Memory", right, plot.centreY() - 8, Shape.Anchor.END, Typeface.STRONG, palette.text());
        sketch.text(
                Counts.of(pool.liveBlocks(), "block"),
                right,
                plot.centreY() + 8,
                Shape.Anchor.END,
                Typeface.SMALL,
                palette.muted());

        moves(sketch, viewpoint, axis, stairs);
        AddressBar bar = new AddressBar(sketch, viewpoint, axis, plot);
        bar.draw();
        double before = ((ArenaState) viewpoint.before().pool()).pointer();
        double pointer = before + (((ArenaState) viewpoint.after().pool()).pointer() - before) * viewpoint.progress();
        dead(sketch, viewpoint, axis, pointer);
        bar.ruler();
        bar.tag(area.y() + 9);

        double x = Math.max(plot.x(), Math.min(plot.right(), axis.x(pointer)));
        if (axis.range().contains(pointer)) {
            sketch.triangle(palette.text(), x - 6, plot.y() - 9, x + 6, plot.y() - 9, x, plot.y());
            sketch.line(Shape.Pen.solid(palette.text(), 2), x, plot.y(), x, plot.bottom());
        }
        sketch.tag(
                "pointer at " + Notation.of(pool.layout()).address(pool.pointer()),
                x,
                plot.y() - 17,
                plot.inset(-8, 0),
                palette.text());
    }

    @Override
    public void keys(Sketch sketch, Palette palette, BiConsumer<String, Consumer<Rect>> key) {
        key.accept("free, but not reusable until a reset", rect -> deadBox(sketch, palette, rect));
    }

    /** Underlines the holes below the pointer. A block that is being freed leaves one behind as it shrinks. */
    private static void dead(Sketch sketch, Viewpoint viewpoint, Axis axis, double pointer) {
        Event event = viewpoint.event().orElse(null);
        boolean underWay = viewpoint.progress() < 1;
        PoolView pool = (underWay && (event instanceof PoolEvent.Free || event instanceof ArenaEvent.Rewind)
                        ? viewpoint.before()
                        : viewpoint.after())
                .pool();
        Palette palette = viewpoint.palette();
        Notation notation = Notation.of(pool.layout());
        long from = (long) Math.max(0, axis.range().from());
        Extent below =
                new Extent(from, (long) Math.ceil(Math.min(pointer, axis.range().to())) - from);
        for (Patch patch : pool.patches(below, (long) (6 * axis.perPixel()))) {
            Rect box = axis.box(
                    patch.extent().offset(), Math.min(pointer, patch.extent().end()), axis.plot());
            if (patch.isOneHole() && box.width() >= 3) {
                Rect strip = strip(box);
                deadBox(sketch, palette, strip);
                sketch.label(
                        strip,
                        Typeface.SMALL,
                        palette.muted().ink(),
                        List.of("not reusable until a reset", "not reusable"));
                sketch.spot(
                        box,
                        new Target.OfExtent(patch.extent()),
                        () -> "Free, but below the pointer: %s\nIt comes back when every block is free"
                                .formatted(notation.theHole(patch.extent())));
            }
        }
        if (underWay && event instanceof PoolEvent.Free free) {
            deadBox(
                    sketch,
                    palette,
                    axis.box(
                            free.extent().end() - free.extent().size() * viewpoint.progress(),
                            free.extent().end(),
                            strip(axis.plot())));
        }
    }

    private static Rect strip(Rect box) {
        return box.band(box.bottom() - MOVE_ROW, MOVE_ROW);
    }

    private static void deadBox(Sketch sketch, Palette palette, Rect box) {
        sketch.box(box, palette.muted(), null);
    }

    private static void moves(Sketch sketch, Viewpoint viewpoint, Axis axis, Rect stairs) {
        Palette palette = viewpoint.palette();
        Notation notation = Notation.of(viewpoint.run().layout());
        double bottom = stairs.bottom();
        for (int index = viewpoint.cursor(); index > Math.max(Trace.START, viewpoint.cursor() - MOST_BACK); index--) {
            Bump bump = bumpAt(viewpoint, index).orElse(null);
            if (bump == null) {
                continue;
            }
            if (bottom - MOVE_ROW < stairs.y()) {
                return;
            }
            double progress = viewpoint.progressOf(bump.event());
            double to = bump.from() + (bump.to() - bump.from()) * progress;
            Rect row = stairs.band(bottom - MOVE_ROW * progress, (MOVE_ROW - 1) * progress);
            Rect box = axis.box(Math.min(bump.from(), to), Math.max(bump.from(), to), row);
            if (bump.owner().isPresent()) {
                String name = bump.owner().get();
                Colour colour = viewpoint.colourOf(name, index);
                sketch.box(
                        axis.shows(bump.from(), to) ? box.across(box.x(), Math.max(box.right(), box.x() + 2)) : box,
                        colour,
                        null);
                sketch.label(
                        box,
                        Typeface.SMALL,
                        colour.ink(),
                        List.of(name + " +" + notation.size(bump.to() - bump.from()), name));
            } else if (box.width() > 0) {
                boolean back = bump.to() < bump.from();
                sketch.arrow(
                        Shape.Pen.solid(palette.text(), 2),
                        back ? box.right() : box.x(),
                        row.centreY(),
                        back ? box.x() : box.right(),
                        row.centreY());
                sketch.platedLabel(
                        box.inset(8, 0),
                        Typeface.SMALL,
                        palette.text(),
                        palette.background(),
                        back ? List.of("all free: reset", "reset") : List.of("skip"));
            }
            bottom = row.y();
        }
    }

    private static Optional<Bump> bumpAt(Viewpoint viewpoint, int index) {
        Event event = viewpoint.run().trace().get(index).event();
        if (event instanceof PoolEvent.Allocate allocate) {
            return Optional.of(new Bump(
                    index, allocate.extent().offset(), allocate.extent().end(), allocate.owner()));
        }
        if (event instanceof PoolEvent.Resize resize
                && resize.block().size() > resize.before().size()) {
            return Optional.of(new Bump(
                    index, resize.before().extent().end(), resize.extent().end(), resize.owner()));
        }
        if (event instanceof ArenaEvent.SkipRest skip) {
            return Optional.of(
                    new Bump(index, skip.extent().offset(), skip.extent().end(), Optional.empty()));
        }
        return event instanceof ArenaEvent.Rewind rewind
                ? Optional.of(new Bump(index, rewind.extent().end(), 0, Optional.empty()))
                : Optional.empty();
    }
}
