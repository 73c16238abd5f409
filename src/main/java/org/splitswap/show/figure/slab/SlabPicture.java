package org.splitswap.show.figure.slab;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.Phrases;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.buddy.BuddyEvent;
import org.splitswap.runtime.memory.slab.Slab;
import org.splitswap.runtime.memory.slab.SlabEvent;
import org.splitswap.runtime.memory.slab.SlabState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.figure.pool.AddressBar;
import org.splitswap.show.figure.pool.CloseUp;
import org.splitswap.show.figure.pool.PoolPicture;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.SlabWords;

/** Both levels of a slab allocator: each cache with its full, partial and empty slabs, on the buddy pages below. */
public final class SlabPicture implements PoolPicture {
    private static final double NAME_COLUMN = 88;
    private static final double RIGHT_MARGIN = 20;
    private static final double HEADING = 16;

    @Override
    public Axis axis(Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        double height = Math.max(16, Math.min(40, area.height() / 9));
        Rect bar = area.across(area.x() + NAME_COLUMN, area.right() - RIGHT_MARGIN)
                .band(area.bottom() - AddressBar.RULER_HEIGHT - height, height);
        long page = viewpoint.run().layout().minBlock();
        CloseUp closeUp = new CloseUp(
                event -> event.place()
                        .map(place -> place.size() < page ? new Extent(place.offset() & -page, page) : place),
                32,
                16);
        return new Axis(chosen.orElseGet(() -> closeUp.range(viewpoint)), bar);
    }

    @Override
    public void draw(Sketch sketch, Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        Palette palette = viewpoint.palette();
        Axis axis = axis(area, viewpoint, chosen);
        Rect bar = axis.plot();
        double pagesHeight = Math.max(16, 0.7 * bar.height());
        Rect row = bar.band(bar.y() - 4 - pagesHeight, pagesHeight);
        double gap = area.height() < 190 ? 5 : 26;
        SlabState before = (SlabState) viewpoint.before().pool();
        SlabState after = (SlabState) viewpoint.after().pool();

        PageRow pages = new PageRow(sketch, viewpoint, axis, row);
        pages.draw(viewpoint.progress() < 0.5 ? before : after);
        sketch.text("Buddy pages", row.x() - 8, row.centreY(), Shape.Anchor.END, Typeface.SMALL, palette.text());
        AddressBar addresses = new AddressBar(sketch, viewpoint, axis, bar);
        addresses.draw();
        addresses.ruler();
        sketch.text("Memory", bar.x() - 8, bar.centreY(), Shape.Anchor.END, Typeface.SMALL, palette.text());

        Rect table = bar.band(area.y() + HEADING, row.y() - gap - area.y() - HEADING);
        CacheGeometry from = CacheGeometry.of(table, viewpoint, viewpoint.cursor() - 1, before);
        CacheGeometry to = CacheGeometry.of(table, viewpoint, viewpoint.cursor(), after);
        rows(sketch, viewpoint, table, from, to, after);
        slabs(viewpoint, pages, from, to, before, after);
        if (gap > 20) {
            addresses.tag(row.y() - gap / 2);
        }
    }

    @Override
    public double posterHeight(Viewpoint viewpoint) {
        return 360;
    }

    @Override
    public void keys(Sketch sketch, Palette palette, BiConsumer<String, Consumer<Rect>> key) {
        key.accept("free object", rect -> sketch.box(rect, palette.wash(), null));
        key.accept("a page that is a slab", rect -> sketch.box(rect, PageRow.ofSlab(palette), null));
    }

    private static void rows(
            Sketch sketch, Viewpoint viewpoint, Rect table, CacheGeometry from, CacheGeometry to, SlabState pool) {
        Palette palette = viewpoint.palette();
        Notation notation = Notation.of(pool.layout());
        CacheGeometry nearest = viewpoint.progress() < 0.5 ? from : to;
        double headingY = table.y() - HEADING / 2 - 1;
        String caches = nearest.hiddenCaches() > 0
                ? "%s of %s caches"
                        .formatted(nearest.rows().size(), nearest.rows().size() + nearest.hiddenCaches())
                : "Caches";
        sketch.text(caches, table.x() - 4, headingY, Shape.Anchor.END, Typeface.SMALL, palette.muted());
        if (nearest.rows().isEmpty()) {
            sketch.label(
                    table,
                    Typeface.BODY,
                    palette.muted(),
                    List.of(
                            "No cache has a slab. Requests above half a page go straight to the buddy pool.",
                            "No cache has a slab."));
            return;
        }
        nearest.rows().forEach((size, place) -> {
            Rect row = blend(
                    from.rows().getOrDefault(size, place), to.rows().getOrDefault(size, place), viewpoint.progress());
            if (size == nearest.focus()) {
                boolean failed = viewpoint.event().orElse(null) instanceof PoolEvent.OutOfMemory;
                sketch.box(
                        row.across(row.x() - NAME_COLUMN + 2, row.right()),
                        palette.background().towards(failed ? palette.alert() : palette.series(1), 0.2),
                        null);
            }
            sketch.line(Shape.Pen.solid(palette.line(), 1), row.x(), row.y(), row.right(), row.y());
            boolean twoLines = row.height() >= 30;
            sketch.text(
                    notation.size(size),
                    row.x() - 8,
                    row.centreY() - (twoLines ? 7 : 0),
                    Shape.Anchor.END,
                    Typeface.STRONG,
                    palette.text());
            if (twoLines) {
                sketch.text(
                        Counts.format(pool.classes().objectsPerSlab(size)) + " per slab",
                        row.x() - 8,
                        row.centreY() + 7,
                        Shape.Anchor.END,
                        Typeface.SMALL,
                        palette.muted());
            }
        });
        for (Slab.Fill fill : Slab.Fill.values()) {
            Rect column = CacheGeometry.column(table, fill);
            sketch.text(
                    Phrases.capitalised(Keywords.of(fill)),
                    column.centreX(),
                    headingY,
                    Shape.Anchor.MIDDLE,
                    Typeface.STRONG,
                    palette.text());
            sketch.line(
                    Shape.Pen.solid(palette.line(), 1),
                    column.x(),
                    table.y() - HEADING + 2,
                    column.x(),
                    table.bottom());
        }
        nearest.more()
                .forEach(more -> sketch.label(
                        more.rect(), Typeface.SMALL, palette.text(), List.of("+" + Counts.format(more.slabs()), "…")));
    }

    /** A new slab rises out of its page, one that is given back sinks into it, and the others glide to their lists. */
    private static void slabs(
            Viewpoint viewpoint,
            PageRow pages,
            CacheGeometry from,
            CacheGeometry to,
            SlabState before,
            SlabState after) {
        Sketch sketch = pages.sketch();
        double progress = viewpoint.progress();
        Event event = viewpoint.event().orElse(null);
        boolean early =
                event instanceof SlabEvent.Reap ? progress < 1 : !(event instanceof SlabEvent.Grow) && progress < 0.5;
        SlabState pool = early ? before : after;
        CacheGeometry shown = early ? from : to;
        Optional<Slab> active = event instanceof PoolEvent change && !(event instanceof BuddyEvent)
                ? change.place().flatMap(place -> pool.slabAt(place.offset()))
                : Optional.empty();
        Map<Slab, Rect> places = new LinkedHashMap<>();
        shown.slabs()
                .forEach((offset, place) -> pool.slabAt(offset).ifPresent(slab -> {
                    Rect page = pages.axis().shows(offset, slab.page().end()) ? pages.box(slab.page()) : place;
                    Rect start = from.slabs()
                            .getOrDefault(offset, before.slabAt(offset).isEmpty() ? page : place);
                    Rect end =
                            to.slabs().getOrDefault(offset, after.slabAt(offset).isEmpty() ? page : place);
                    places.put(slab, blend(start, end, progress));
                }));
        Optional<Rect> activePlace = active.map(places::remove);
        if (activePlace.isPresent()
                && pages.axis()
                        .shows(active.get().page().offset(), active.get().page().end())) {
            link(
                    sketch,
                    viewpoint.palette(),
                    activePlace.get(),
                    pages.box(active.get().page()));
        }
        SlabWords words = new SlabWords(pool);
        places.forEach((slab, place) -> new SlabFigure(sketch, viewpoint, words, slab).draw(place));
        activePlace.ifPresent(place -> {
            new SlabFigure(sketch, viewpoint, words, active.orElseThrow()).draw(place);
            if (event instanceof SlabEvent) {
                sketch.halo(place, viewpoint.palette().text());
            }
        });
    }

    /** Down the margin beside a slab, where it strikes through no other, and across to its page. */
    private static void link(Sketch sketch, Palette palette, Rect slab, Rect page) {
        double x = slab.x() - 3;
        double y = page.y() - 4;
        if (y > slab.bottom()) {
            sketch.line(
                    Shape.Pen.solid(palette.text(), 1.5),
                    slab.x(),
                    slab.bottom() - 4,
                    x,
                    slab.bottom() - 4,
                    x,
                    y,
                    page.centreX(),
                    y,
                    page.centreX(),
                    page.y());
        }
        sketch.halo(page, palette.text());
    }

    private static Rect blend(Rect from, Rect to, double share) {
        return new Rect(
                from.x() + (to.x() - from.x()) * share,
                from.y() + (to.y() - from.y()) * share,
                from.width() + (to.width() - from.width()) * share,
                from.height() + (to.height() - from.height()) * share);
    }
}
