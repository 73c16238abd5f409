package org.splitswap.show.figure.tlsf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.LongMap;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.tlsf.TlsfEvent;
import org.splitswap.runtime.memory.tlsf.TlsfState;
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
import org.splitswap.show.figure.pool.CloseUp;
import org.splitswap.show.figure.pool.PoolPicture;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.TlsfWords;

/** TLSF's two bitmaps, the list that they lead to, and below them the address bar. */
public final class TlsfPicture implements PoolPicture {
    private static final double NAME_COLUMN = 88;
    private static final double WIDTH_COLUMN = 76;
    private static final double HEADING = 21;
    private static final double LIST_ROW = 20;
    private static final double ENTRY_WIDTH = 144;
    private static final double LINK = 16;

    private static final CloseUp CLOSE_UP = new CloseUp(TlsfPicture::focusOf, 512, 64);

    @Override
    public Axis axis(Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        double height = Math.max(20, Math.min(48, area.height() / 7));
        Rect bar = area.across(area.x() + NAME_COLUMN, area.right() - WIDTH_COLUMN)
                .band(area.bottom() - AddressBar.RULER_HEIGHT - height, height);
        return new Axis(chosen.orElseGet(() -> CLOSE_UP.range(viewpoint)), bar);
    }

    @Override
    public void draw(Sketch sketch, Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        Palette palette = viewpoint.palette();
        Axis axis = axis(area, viewpoint, chosen);
        Rect bar = axis.plot();
        TlsfState before = (TlsfState) viewpoint.before().pool();
        TlsfState after = (TlsfState) viewpoint.after().pool();
        TlsfFocus focus = TlsfFocus.of(viewpoint, before, after);
        double gap = Math.max(5, Math.min(22, (area.height() - 170) / 5));
        Rect list = bar.band(bar.y() - gap - LIST_ROW, LIST_ROW);
        // In a low panel, the bitmaps need the heading's room more than the tag does.
        double top = area.y() + (area.height() < 170 ? 2 : HEADING);
        new TlsfBitmaps(sketch, viewpoint, bar.band(top, list.y() - 3 - gap / 3 - top), before, after, focus).draw();

        AddressBar addresses = new AddressBar(sketch, viewpoint, axis, bar);
        addresses.draw();
        addresses.ruler();
        sketch.text("Memory", bar.x() - 8, bar.centreY(), Shape.Anchor.END, Typeface.SMALL, palette.text());
        focus.passedOver().ifPresent(hole -> sketch.halo(addresses.box(hole), palette.alert()));
        cut(sketch, viewpoint, axis);
        Optional<Rect> entry = list(sketch, viewpoint, list, focus);
        Optional<Extent> pointedAt = focus.hole().filter(hole -> axis.shows(hole.offset(), hole.end()));
        if (entry.isPresent() && pointedAt.isPresent()) {
            Rect hole = addresses.box(pointedAt.get());
            double to = Math.max(
                    hole.x() + Math.min(8, hole.width() / 2),
                    focus.search().isPresent()
                            ? 0
                            : Math.min(hole.right() - 8, entry.get().centreX()));
            sketch.arrow(
                    Shape.Pen.solid(palette.text(), 1.5),
                    Math.max(entry.get().x(), Math.min(entry.get().right(), to)),
                    list.bottom(),
                    to,
                    bar.y() - 1,
                    6);
            if (viewpoint.event().orElse(null) instanceof TlsfEvent) {
                sketch.halo(
                        hole, focus.search().isEmpty() && focus.filed().isPresent() ? palette.good() : palette.text());
            }
        }
        if (area.height() >= 170) {
            tag(sketch, viewpoint, focus, addresses, bar.band(area.y(), 18));
        }
    }

    @Override
    public double posterHeight(Viewpoint viewpoint) {
        return 340;
    }

    @Override
    public void keys(Sketch sketch, Palette palette, BiConsumer<String, Consumer<Rect>> key) {
        key.accept("set bit: its list has a hole", rect -> sketch.box(rect, palette.series(0), null));
        key.accept(
                "the search, from its first class",
                rect -> sketch.arrow(
                        Shape.Pen.solid(palette.series(1), 2.5),
                        rect.x(),
                        rect.centreY(),
                        rect.right(),
                        rect.centreY()));
        key.accept("cleared by this request", rect -> sketch.box(rect, TlsfBitmaps.cleared(palette), null));
        key.accept("just filed", rect -> sketch.halo(rect, palette.good()));
        key.accept("fits, but is passed over", rect -> sketch.halo(rect, palette.alert()));
    }

    private static void tag(Sketch sketch, Viewpoint viewpoint, TlsfFocus focus, AddressBar addresses, Rect row) {
        Event event = viewpoint.event().orElse(null);
        Optional<String> name = event instanceof PoolEvent change && !(event instanceof PoolEvent.OutOfMemory)
                ? focus.search().map(TlsfEvent.Search::name).or(change::owner)
                : Optional.empty();
        if (name.isPresent() && focus.wanted().isPresent()) {
            String size =
                    Notation.of(focus.lists().layout()).size(focus.blockSize().orElseThrow());
            sketch.tag(
                    "%s: %s → search from class %s"
                            .formatted(
                                    name.get(),
                                    size,
                                    new TlsfWords(focus.lists())
                                            .name(focus.wanted().get())),
                    row.centreX(),
                    row.centreY(),
                    row,
                    viewpoint.colourOf(name.get()));
        } else {
            addresses.tag(row.centreY());
        }
    }

    /** The head of one list, and the hole that the event is about even if it lies further on. Returns where that hole is drawn. */
    private static Optional<Rect> list(Sketch sketch, Viewpoint viewpoint, Rect row, TlsfFocus focus) {
        Palette palette = viewpoint.palette();
        Notation notation = Notation.of(focus.lists().layout());
        sketch.text("Free list", row.x() - 8, row.centreY(), Shape.Anchor.END, Typeface.STRONG, palette.text());
        if (focus.listed().isEmpty()) {
            String words = focus.lists()
                    .unfiled()
                    .map(hole -> notation.theHole(hole) + " is in no list yet")
                    .orElse("every list is empty");
            sketch.text(words, row.x(), row.centreY(), Shape.Anchor.START, Typeface.BODY, palette.muted());
            return Optional.empty();
        }
        LongMap<Extent> holes = focus.lists().lists().list(focus.listed().get());
        String name =
                "of " + new TlsfWords(focus.lists()).name(focus.listed().get()) + (holes.isEmpty() ? " is empty" : "");
        sketch.text(name, row.x(), row.centreY(), Shape.Anchor.START, Typeface.BODY, palette.text());
        double x = row.x() + Typeface.BODY.width(name) + 4;
        List<Extent> shown =
                new ArrayList<>(holes.first(Math.max(1, (int) ((row.right() - x) / (ENTRY_WIDTH + LINK)))));
        boolean skips = focus.hole().isPresent()
                && !shown.isEmpty()
                && !shown.contains(focus.hole().get());
        if (skips) {
            shown.set(shown.size() - 1, focus.hole().get());
        }
        Optional<Rect> found = Optional.empty();
        for (Extent hole : shown) {
            boolean isFocus = focus.hole().equals(Optional.of(hole));
            Rect box = row.across(x + LINK, x + LINK + ENTRY_WIDTH);
            sketch.arrow(
                    new Shape.Pen(palette.muted(), 1.5, skips && isFocus),
                    x + 1,
                    row.centreY(),
                    box.x() - 1,
                    row.centreY(),
                    5);
            boolean taken = isFocus
                    && focus.search().isPresent()
                    && !(viewpoint.event().orElse(null) instanceof TlsfEvent.Search);
            Colour fill = taken
                    ? palette.faded(viewpoint.colourOf(focus.search().get().name()), 0.1)
                    : palette.background();
            sketch.box(box, fill, Shape.Pen.solid(isFocus ? palette.text() : palette.muted(), isFocus ? 2 : 1));
            String entry = notation.size(hole.size()) + " at " + notation.address(hole.offset());
            sketch.label(
                    box,
                    Typeface.SMALL,
                    palette.text(),
                    taken
                            ? List.of(entry + ", taken", entry)
                            : List.of(entry, "at " + notation.address(hole.offset())));
            sketch.spot(
                    box,
                    new Target.OfExtent(hole),
                    () -> Phrases.capitalised(notation.theHole(hole)) + (taken ? ", as the search found it" : ""));
            found = isFocus ? Optional.of(box) : found;
            x = box.right();
        }
        if (holes.size() > shown.size()) {
            sketch.text(
                    "+ " + Counts.format(holes.size() - shown.size()),
                    x + 8,
                    row.centreY(),
                    Shape.Anchor.START,
                    Typeface.SMALL,
                    palette.muted());
        }
        return found;
    }

    /** A split's cut grows down through the hole, and a merge's shrinks away. */
    private static void cut(Sketch sketch, Viewpoint viewpoint, Axis axis) {
        Event event = viewpoint.event().orElse(null);
        long at = -1;
        double depth = viewpoint.progress();
        if (event instanceof TlsfEvent.Split split) {
            at = split.rest().offset();
        } else if (event instanceof TlsfEvent.Merge merge) {
            at = merge.neighbour().offset() == merge.extent().offset()
                    ? merge.neighbour().end()
                    : merge.neighbour().offset();
            depth = 1 - depth;
        }
        if (depth > 0 && axis.range().contains(at)) {
            Rect bar = axis.plot();
            sketch.line(
                    Shape.Pen.solid(viewpoint.palette().text(), 2.5),
                    axis.x(at),
                    bar.y(),
                    axis.x(at),
                    bar.y() + depth * bar.height());
        }
    }

    /** A request is followed at the size of its block, however large the hole. */
    private static Optional<Extent> focusOf(PoolEvent event) {
        if (event instanceof TlsfEvent.Search search) {
            return search.hole().map(hole -> new Extent(hole.offset(), search.blockSize()));
        }
        if (event instanceof TlsfEvent.Split split) {
            return Optional.of(split.front());
        }
        return event instanceof TlsfEvent ? Optional.empty() : event.place();
    }
}
