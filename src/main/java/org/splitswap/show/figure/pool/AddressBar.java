package org.splitswap.show.figure.pool;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Rulers;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.Symptom;
import org.splitswap.show.narrate.pool.Notation;

/**
 * Any pool's blocks and holes along their addresses, with their colours, tips and targets, at a cost that goes by the pixels.
 *
 * <p>A free is an allocation played backwards. So while one is under way this draws the state that has the block, and
 * fills as much of it as has come into being.
 */
public final class AddressBar {
    /** The height that {@link #ruler} needs below the bar. */
    public static final double RULER_HEIGHT = 32;

    /** Anything narrower is gathered with its neighbours into one mark. */
    private static final double LEAST_PIXELS = 3;

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final Axis axis;
    private final Rect bar;
    private final PoolView pool;
    private final Notation notation;
    private final PoolEvent.@Nullable OnBlock change;

    /** Whether it is a row of a history, which labels a block with its own size, so that a row adds up to the pool. */
    private final boolean historic;

    /** The bar has the height of {@code bar}, and the sides of the axis. */
    public AddressBar(Sketch sketch, Viewpoint viewpoint, Axis axis, Rect bar) {
        this(sketch, viewpoint, axis, bar, false);
    }

    /** A row of a history. It rings a block only while that is changing. */
    public static AddressBar historic(Sketch sketch, Viewpoint viewpoint, Axis axis, Rect bar) {
        return new AddressBar(sketch, viewpoint, axis, bar, true);
    }

    /** Row upon row of dashes would dazzle. */
    public static Shape.Pen historicHole(Palette palette) {
        return Shape.Pen.solid(palette.line().towards(palette.muted(), 0.4), 1);
    }

    private AddressBar(Sketch sketch, Viewpoint viewpoint, Axis axis, Rect bar, boolean historic) {
        this.historic = historic;
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.axis = axis;
        this.bar = bar;
        palette = viewpoint.palette();
        change = viewpoint.event().orElse(null) instanceof PoolEvent.OnBlock event ? event : null;
        boolean undoing = change == null
                ? viewpoint.progress() < 0.5
                : change instanceof PoolEvent.Free && viewpoint.progress() < 1;
        pool = (undoing ? viewpoint.before() : viewpoint.after()).pool();
        notation = Notation.of(pool.layout());
    }

    /** Draws what lies in the axis's range. One bar may be drawn for each segment, each with an axis of its own. */
    public void draw() {
        long from = (long) Math.max(0, axis.range().from());
        Extent range = new Extent(from, (long) Math.ceil(axis.range().to()) - from);
        long grain = (long) (2 * LEAST_PIXELS * axis.perPixel());
        List<Patch> patches = pool.patches(range, grain);
        // A cache may have more segments than a row has pixels, and a history has many rows.
        for (Patch patch : historic ? Patch.gathered(patches, grain) : patches) {
            if (patch.pieces() > 1 || patch.extent().size() < LEAST_PIXELS * axis.perPixel()) {
                crowd(patch);
            } else if (patch.block().isPresent()) {
                block(patch.block().get());
            } else {
                hole(patch.extent(), true);
            }
        }
        if (change instanceof PoolEvent.Moved moved && viewpoint.progress() < 1) {
            slide(moved);
        } else if (change != null
                && !(historic && viewpoint.progress() == 1)
                && axis.shows(change.extent().offset(), change.extent().end())) {
            sketch.halo(box(change.extent()), palette.text());
        }
    }

    /** Where some addresses lie in the bar. */
    public Rect box(Extent extent) {
        return box(extent.offset(), extent.end());
    }

    /** Addresses below the bar and, if it is zoomed, which part of the whole this is. */
    public void ruler(Range whole) {
        long step = tickStep();
        long base = pool.layout().conventions().base();
        long shift = Math.floorMod(-base, step);
        for (long at = (long) Math.ceil((axis.range().from() - shift) / step) * step + shift;
                at <= axis.range().to();
                at += step) {
            sketch.line(
                    Shape.Pen.solid(palette.muted(), 1), axis.x(at), bar.bottom() + 1, axis.x(at), bar.bottom() + 5);
            sketch.text(
                    notation.address(at),
                    axis.x(at),
                    bar.bottom() + 14,
                    Shape.Anchor.MIDDLE,
                    Typeface.SMALL,
                    palette.muted());
        }
        if (axis.range().length() < whole.length() * 0.999) {
            Rect strip = axis.plot().band(bar.bottom() + 24, 6);
            Rect seen =
                    new Axis(whole, strip).box(axis.range().from(), axis.range().to(), strip);
            sketch.box(strip, palette.wash(), null);
            sketch.box(seen.width() < 4 ? seen.inset(-2, 0) : seen, palette.series(0), null);
        }
    }

    /** The same, where the whole is the pool's size. */
    public void ruler() {
        ruler(new Range(0, pool.layout().size()));
    }

    /** A tag at height y for a request, a failure, a copy or a frame's trouble; nothing for any other event. */
    public void tag(double y) {
        Event event = viewpoint.event().orElse(null);
        Rect plot = axis.plot();
        if (event instanceof PoolEvent.RoundUp request) {
            String rounded =
                    request.blockSize() == request.requested() ? "" : " → " + notation.size(request.blockSize());
            sketch.tag(
                    request.name() + ": " + notation.size(request.requested()) + rounded,
                    plot.centreX(),
                    y,
                    plot,
                    viewpoint.colourOf(request.name()));
        } else if (event instanceof PoolEvent.OutOfMemory failure) {
            sketch.tag(
                    "no room for %s's %s"
                            .formatted(
                                    failure.name(),
                                    notation.size(failure.noFit().blockSize())),
                    plot.centreX(),
                    y,
                    plot,
                    palette.alert());
        } else if (event instanceof TaskEvent work && work.subject() instanceof BlockCopy block) {
            Copier.Copy copy = block.copy();
            sketch.arrow(
                    Shape.Pen.solid(palette.text(), 2.5),
                    within(copy.from() + copy.bytes() / 2.0),
                    bar.y() - 5,
                    within(copy.to() + copy.bytes() / 2.0),
                    bar.y() - 5);
            sketch.tag("copying " + copy.name(), plot.centreX(), y, plot, viewpoint.colourOf(copy.name()));
        } else if (event instanceof FrameEvent.Incident incident) {
            Symptom.of(incident)
                    .ifPresent(symptom -> sketch.tag(symptom.label(), plot.centreX(), y, plot, palette.alert()));
        }
    }

    /** Ticks are round in the units that the pool's size is round in: 100 and 200, 100K and 200K, or 128K and 256K. */
    private long tickStep() {
        long size = pool.layout().size();
        double least =
                (Typeface.SMALL.width("0".repeat(notation.address(size - 1).length())) + 28) * axis.perPixel();
        if (pool.layout().conventions().base() % Sizes.K == 0
                && (size >= 16 * Sizes.M || size % (Long.highestOneBit(size) / 4 + (size < 4 ? 1 : 0)) == 0)) {
            return Sizes.ceilPowerOfTwo((long) Math.ceil(least));
        }
        long unit = size % Sizes.K == 0 && least >= Sizes.K ? Sizes.K : 1;
        return unit * Rulers.roundStep(least / unit);
    }

    private double within(double offset) {
        return Math.max(axis.plot().x(), Math.min(axis.plot().right(), axis.x(offset)));
    }

    private Rect box(double from, double to) {
        Rect box = axis.box(from, to, bar);
        return box.width() > 4 ? box.inset(1, 0) : box;
    }

    private void block(Block block) {
        double size = block.size();
        if (change != null && change.extent().equals(block.extent()) && viewpoint.progress() < 1) {
            double progress = viewpoint.progress();
            size = change instanceof PoolEvent.Resize resize
                    ? resize.before().size() + (size - resize.before().size()) * progress
                    : change instanceof PoolEvent.Moved
                            ? 0
                            : size * (change instanceof PoolEvent.Free ? 1 - progress : progress);
            hole(block.extent(), false);
        }
        if (size > 0) {
            used(block, block.offset(), size);
        }
    }

    /** A moving block glides over the others, from its old place to its new one. */
    private void slide(PoolEvent.Moved moved) {
        double offset =
                moved.from().offset() + (moved.extent().offset() - moved.from().offset()) * viewpoint.progress();
        used(moved.block(), offset, moved.extent().size());
        sketch.halo(box(offset, offset + moved.extent().size()), palette.text());
    }

    private void hole(Extent extent, boolean labelled) {
        Rect box = box(extent);
        sketch.box(
                box,
                palette.background(),
                historic ? historicHole(palette) : new Shape.Pen(palette.muted(), 1, box.width() > 8));
        if (labelled) {
            String size = notation.size(extent.size());
            sketch.label(box, Typeface.SMALL, palette.muted(), List.of("free " + size, size));
        }
        sketch.spot(box, new Target.OfExtent(extent), () -> "Free: " + notation.theHole(extent));
    }

    private void used(Block block, double offset, double size) {
        Rect box = box(offset, offset + size);
        Colour colour = viewpoint.colourOf(block.name());
        sketch.box(box, colour, null);
        long header = pool.layout().conventions().header();
        waste(box.across(box.x(), Math.min(box.right(), axis.x(offset + header))), colour);
        waste(box.across(Math.max(box.x(), axis.x(offset + header + block.requested())), box.right()), colour);
        if (needsTwoLines(block, box)) {
            sketch.platedLabel(
                    box.band(box.centreY() - 13, 13), Typeface.STRONG, colour.ink(), colour, List.of(block.name()));
            sketch.platedLabel(
                    box.band(box.centreY(), 13),
                    Typeface.SMALL,
                    colour.ink(),
                    colour,
                    List.of(notation.size(block.size())));
        } else if (box.width() >= 10) {
            String brief = viewpoint.briefName(block.name(), box);
            sketch.platedLabel(
                    box,
                    Typeface.STRONG,
                    colour.ink(),
                    colour,
                    Stream.concat(sized(block).stream(), Stream.of(block.name(), brief))
                            .toList());
        }
        if (block.reserved() && box.width() > 8) {
            sketch.box(box.inset(2.5, 2.5), null, Shape.Pen.solid(colour.ink(), 1.2));
        }
        Target.OfBlock target = viewpoint.targetOf(block);
        if (viewpoint.selection().lights(target)) {
            sketch.halo(box, palette.text());
        }
        sketch.spot(
                box,
                target,
                () -> "%s%s: %s\n%s asked for, %s of internal fragmentation"
                        .formatted(
                                block.name(),
                                block.reserved() ? ", reserved" : "",
                                notation.the(block.extent()),
                                notation.size(block.requested()),
                                notation.size(block.rounding())));
    }

    /** Whether a history's block has room for its size only under its name. */
    private boolean needsTwoLines(Block block, Rect box) {
        double room = box.width() - 4;
        return historic
                && box.height() >= 26
                && Typeface.STRONG.width(block.name()) <= room
                && Typeface.SMALL.width(notation.size(block.size())) <= room
                && sized(block).stream().allMatch(words -> Typeface.STRONG.width(words) > room);
    }

    private List<String> sized(Block block) {
        return historic
                ? List.of(
                        block.name() + " = " + notation.size(block.size()),
                        block.name() + "=" + notation.size(block.size()))
                : List.of(block.name() + " " + notation.size(block.requested()));
    }

    private void waste(Rect box, Colour colour) {
        if (box.width() >= 1) {
            sketch.box(box, palette.faded(colour, 0), Shape.Pen.solid(colour, 1));
            sketch.hatch(box, colour);
        }
    }

    /** Blocks too small to tell apart, shaded by how much of them is in use. Even one byte in use shows. */
    private void crowd(Patch patch) {
        Extent extent = patch.extent();
        long used = extent.size() - patch.freeBytes();
        Rect box = axis.box(extent.offset(), extent.end(), bar);
        Rect mark = box.across(box.x(), box.x() + Math.max(box.width(), used > 0 ? 2 : 0));
        Colour shade = used == 0
                ? palette.wash()
                : palette.background().towards(palette.text(), 0.3 + 0.5 * used / extent.size());
        sketch.box(
                mark,
                patch.block().map(block -> viewpoint.colourOf(block.name())).orElse(shade),
                null);
        sketch.spot(
                mark,
                new Target.OfExtent(extent),
                () -> "Too small to draw, with %s in use\nClick to zoom in".formatted(notation.size(used)));
    }
}
