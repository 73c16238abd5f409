package org.splitswap.show.figure.memory;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.SetBlock;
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
import org.splitswap.show.narrate.Symptom;
import org.splitswap.show.narrate.pool.BuddyNotation;
import org.splitswap.show.narrate.pool.Notation;

/** The buddy tree above the address bar, with each size's free list beside its row. */
public final class PoolFigure {
    /** More entries of a free list than this never fit its column. */
    private static final int MOST_LISTED = 3;

    /** The same for a line of the tip. */
    private static final int MOST_IN_TIP = 8;

    private final Sketch sketch;
    private final Rect area;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final PoolGeometry geometry;
    private final BuddyState pool;
    private final Notation notation;
    private final BuddyNotation buddies;

    private PoolFigure(Sketch sketch, Rect area, Viewpoint viewpoint, PoolGeometry geometry) {
        this.sketch = sketch;
        this.area = area;
        this.viewpoint = viewpoint;
        this.geometry = geometry;
        palette = viewpoint.palette();
        pool = (BuddyState) viewpoint.nearest().pool();
        notation = Notation.of(pool.layout());
        buddies = new BuddyNotation(pool.layout());
    }

    public static void draw(Sketch sketch, Rect area, Viewpoint viewpoint, PoolGeometry geometry) {
        PoolFigure figure = new PoolFigure(sketch, area, viewpoint, geometry);
        figure.rows();
        if (viewpoint.shows(Detail.ORDERS)) {
            figure.orders();
        }
        if (viewpoint.shows(Detail.FREE_LISTS)) {
            figure.freeLists();
        }
        new PoolBlocks(sketch, viewpoint, geometry).draw();
        figure.addresses();
        if (geometry.bits().height() > 0) {
            new BinaryAddresses(sketch, geometry.bits(), viewpoint).draw();
        }
        if (geometry.counts().height() > 0 && viewpoint.shows(Detail.ORDERS)) {
            BuddyInfo.draw(sketch, geometry.counts(), figure.pool, figure.palette);
        }
        viewpoint.event().ifPresent(figure::mark);
    }

    private void rows() {
        Rect plot = geometry.axis().plot();
        sketch.text("Size", plot.x() - 8, area.y() + 7, Anchor.END, Typeface.SMALL, palette.muted());
        long wanted = viewpoint.event().orElse(null) instanceof PoolEvent.RoundUp request ? request.blockSize() : 0;
        for (long size = geometry.topSize(); size >= geometry.bottomSize(); size /= 2) {
            Rect row = geometry.row(size);
            if (size == wanted) {
                sketch.box(
                        row.across(area.x(), area.right()),
                        palette.background().towards(palette.series(1), 0.3 * viewpoint.progress()),
                        null);
            }
            String words = notation.size(size);
            sketch.text(words, plot.x() - 8, row.centreY(), Anchor.END, Typeface.BODY, palette.text());
            sketch.spot(
                    row.across(area.x() + PoolGeometry.ORDER_COLUMN, plot.x()),
                    Target.none(),
                    () -> "This row has the blocks of " + words
                            + ". A dashed one is free, a coloured one is in use, and a grey one has been split into the two below it.");
        }
        sketch.text("Memory", plot.x() - 8, geometry.bar().centreY(), Anchor.END, Typeface.SMALL, palette.text());
        sketch.spot(
                geometry.bar().across(area.x(), plot.x()),
                Target.none(),
                () ->
                        "The pool's memory, with its addresses below. Each block in use has a colour of its own, and is hatched where it is larger than was asked for.");
    }

    private void orders() {
        double x = area.x() + PoolGeometry.ORDER_COLUMN / 2;
        sketch.text("Order", x, area.y() + 7, Anchor.MIDDLE, Typeface.SMALL, palette.muted());
        sketch.spot(
                new Rect(
                        area.x(),
                        area.y(),
                        PoolGeometry.ORDER_COLUMN,
                        geometry.axis().plot().bottom() - area.y()),
                Target.none(),
                () -> "A block of order n is 2ⁿ × " + Sizes.format(buddies.unit()));
        for (long size = geometry.topSize(); size >= geometry.bottomSize(); size /= 2) {
            double y = geometry.row(size).centreY();
            buddies.order(size)
                    .ifPresent(order ->
                            sketch.text(Integer.toString(order), x, y, Anchor.MIDDLE, Typeface.BODY, palette.text()));
        }
    }

    private void freeLists() {
        double listX = geometry.axis().plot().right() + 12;
        Conventions.FreeList rule = pool.layout().conventions().freeList();
        sketch.text(
                rule == Conventions.FreeList.ADDRESS ? "Free lists" : "Free lists, " + rule.name(),
                listX,
                area.y() + 7,
                Anchor.START,
                Typeface.SMALL,
                palette.muted());
        for (long size = geometry.topSize(); size >= geometry.bottomSize(); size /= 2) {
            List<String> head = head(size, MOST_LISTED);
            sketch.text(
                    head.isEmpty() ? "empty" : listWording(head, pool.freeCount(size), area.right() - listX),
                    listX,
                    geometry.row(size).centreY(),
                    Anchor.START,
                    head.isEmpty() ? Typeface.SMALL : Typeface.STRONG,
                    head.isEmpty() ? palette.muted() : palette.text());
        }
        long hidden = LongStream.iterate(
                        pool.layout().maxBlock(), size -> size >= pool.layout().minBlock(), size -> size / 2)
                .filter(size -> (size > geometry.topSize() || size < geometry.bottomSize()) && pool.freeCount(size) > 0)
                .count();
        if (hidden > 0) {
            sketch.text(
                    "+ " + Counts.of(hidden, "other list"),
                    listX,
                    geometry.bar().centreY(),
                    Anchor.START,
                    Typeface.SMALL,
                    palette.muted());
        }
        sketch.spot(
                area.across(listX, area.right()).band(area.y(), geometry.bar().bottom() - area.y()),
                Target.none(),
                this::allFreeLists);
    }

    private List<String> head(long size, int most) {
        return pool.freeList(size, most).stream()
                .map(extent -> "@" + notation.address(extent.offset()))
                .toList();
    }

    private static String listWording(List<String> head, int length, double width) {
        IntFunction<String> showing = count -> String.join(" ", head.subList(0, count))
                + (count >= length ? "" : " +" + Counts.format(length - count));
        return IntStream.iterate(head.size(), count -> count > 0, count -> count - 1)
                .mapToObj(showing)
                .filter(text -> Typeface.STRONG.width(text) <= width)
                .findFirst()
                .orElseGet(() -> Typeface.STRONG.shorten(showing.apply(1), width));
    }

    private String allFreeLists() {
        StringJoiner lists = new StringJoiner("\n", "The free blocks of each size, the next to be taken first\n", "")
                .setEmptyValue("Nothing is free");
        for (long size = pool.layout().maxBlock(); size >= pool.layout().minBlock(); size /= 2) {
            int length = pool.freeCount(size);
            if (length > 0) {
                lists.add(buddies.sizeAndOrder(size) + ": " + String.join(" ", head(size, MOST_IN_TIP))
                        + (length > MOST_IN_TIP ? " and " + Counts.format(length - MOST_IN_TIP) + " more" : ""));
            }
        }
        return lists.toString();
    }

    private String tick(long offset) {
        boolean inBinary = viewpoint.binary()
                && !buddies.isBinaryOfOffsets()
                && buddies.binary(0).length() <= BinaryAddresses.FEW_BITS;
        return inBinary ? buddies.binary(offset) : notation.address(offset);
    }

    private void addresses() {
        Axis axis = geometry.axis();
        Rect bar = geometry.bar();
        long step = Math.max(pool.layout().minBlock(), Sizes.ceilPowerOfTwo((long) (48 * axis.perPixel())));
        while (step / axis.perPixel()
                < Typeface.SMALL.width(tick(((long) axis.range().to() & -step) | step)) + 14) {
            step *= 2;
        }
        for (long at = (long) Math.ceil(axis.range().from() / step) * step;
                at <= axis.range().to();
                at += step) {
            sketch.line(Pen.solid(palette.muted(), 1), axis.x(at), bar.bottom() + 1, axis.x(at), bar.bottom() + 5);
            sketch.text(tick(at), axis.x(at), bar.bottom() + 14, Anchor.MIDDLE, Typeface.SMALL, palette.muted());
        }
        Range whole = PoolGeometry.whole(pool.layout());
        if (axis.range().length() < whole.length() * 0.999) {
            Rect strip = bar.band(bar.bottom() + 24, 6);
            Rect seen =
                    new Axis(whole, strip).box(axis.range().from(), axis.range().to(), strip);
            sketch.box(strip, palette.wash(), null);
            sketch.box(seen.width() < 4 ? seen.inset(-2, 0) : seen, palette.series(0), null);
            sketch.text(
                    "zoomed "
                            + Counts.format(
                                    Math.round(whole.length() / axis.range().length())) + "×",
                    bar.right() + 24,
                    strip.centreY() - 1,
                    Anchor.START,
                    Typeface.SMALL,
                    palette.text());
        }
    }

    /** Points at what the current event is about. */
    private void mark(Event event) {
        Rect plot = geometry.axis().plot();
        double headingY = area.y() + 7;
        if (event instanceof BuddyEvent.BuddyTest test) {
            buddyTest(test, headingY);
        } else if (event instanceof PoolEvent.RoundUp request) {
            sketch.tag(
                    "%s: %s → %s"
                            .formatted(
                                    request.name(),
                                    notation.size(request.requested()),
                                    notation.size(request.blockSize())),
                    plot.centreX(),
                    headingY,
                    plot,
                    viewpoint.colourOf(request.name()));
        } else if (event instanceof TaskEvent work && work.subject() instanceof BlockCopy block) {
            copy(block.copy(), headingY);
        } else if (event instanceof FrameEvent.Incident incident
                && Symptom.of(incident).isPresent()) {
            symptom(incident, headingY);
        } else if (event instanceof PoolEvent.OutOfMemory failure) {
            long size = failure.noFit().blockSize();
            sketch.tag(
                    "no %s block for %s".formatted(notation.sized(size), failure.name()),
                    plot.centreX(),
                    headingY,
                    plot,
                    palette.alert());
            if (size <= geometry.topSize() && size >= geometry.bottomSize()) {
                sketch.halo(geometry.row(size).across(area.x() + 3, area.right() - 3), palette.alert());
            }
        }
    }

    /** Rings the blocks that a frame's trouble is about. */
    private void symptom(FrameEvent.Incident incident, double headingY) {
        boolean torn = incident instanceof FrameEvent.TornFrame;
        pool.blocks().stream()
                .filter(block -> torn
                        ? viewpoint.targetOf(block).role().orElse(null) == BlockRole.Shared.OUT
                        : new Target.OfSet(incident.set()).lights(viewpoint.targetOf(block)))
                .forEach(block -> sketch.halo(geometry.in(block.extent(), geometry.bar()), palette.alert()));
        Rect plot = geometry.axis().plot();
        sketch.tag(
                Symptom.of(incident).map(Symptom::label).orElseThrow()
                        + (torn ? ": one output for all" : ": set " + SetBlock.letter(incident.set())),
                plot.centreX(),
                headingY,
                plot,
                palette.alert());
    }

    private void copy(Copier.Copy copy, double headingY) {
        Axis axis = geometry.axis();
        DoubleUnaryOperator middle =
                offset -> Math.max(axis.plot().x(), Math.min(axis.plot().right(), axis.x(offset + copy.bytes() / 2.0)));
        double y = geometry.bar().y() - 5;
        sketch.arrow(
                Pen.solid(palette.text(), 2.5),
                middle.applyAsDouble(copy.from()),
                y,
                middle.applyAsDouble(copy.to()),
                y);
        sketch.tag(
                "copying " + copy.name(),
                axis.plot().centreX(),
                headingY,
                axis.plot(),
                viewpoint.colourOf(copy.name()));
    }

    private void buddyTest(BuddyEvent.BuddyTest test, double headingY) {
        Rect own = geometry.inTree(test.extent());
        sketch.halo(own, palette.text());
        if (test.verdict() == BuddyEvent.Verdict.ROOT) {
            return;
        }
        boolean merges = test.verdict() == BuddyEvent.Verdict.FREE;
        Colour colour = palette.faded(merges ? palette.good() : palette.alert(), viewpoint.progress());
        Rect buddy = geometry.inTree(test.extent().buddy());
        sketch.halo(buddy, colour);
        sketch.halo(geometry.in(test.extent().buddy(), geometry.bar()), colour);
        boolean merged = viewpoint.eventAt(viewpoint.cursor() - 1).orElse(null) instanceof BuddyEvent.Merge;
        String verdict = merges
                ? "is free: merge"
                : (test.verdict() == BuddyEvent.Verdict.IN_USE ? "is in use" : "is split")
                        + (merged ? ": no further merge" : ": no merge");
        sketch.tag(
                "buddy at " + notation.address(test.extent().buddy().offset()) + " " + verdict,
                buddy.centreX(),
                headingY,
                geometry.axis().plot(),
                colour);
    }
}
