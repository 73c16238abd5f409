package org.splitswap.show.figure.caching;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.BlockCopy;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CacheRules;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.pipeline.FrameEvent;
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
import org.splitswap.show.narrate.caching.CacheWords;

/** PyTorch's cache: the card, with allocated beside reserved, above the segments of each stream's two pools. */
final class CacheFigure {
    /** The window of addresses that hides nothing. */
    static final Extent EVERYTHING = new Extent(0, Long.MAX_VALUE);

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final @Nullable Event event;
    private final CachingState cache;
    private final CacheWords words;
    private final CacheLayout layout;
    private final SegmentPainter painter;
    private final Colour unallocated;

    /** The refusal of the request that is failing, if one is. */
    private final Optional<CachingEvent.Refused> refusal;

    private CacheFigure(Sketch sketch, Rect area, Viewpoint viewpoint, Extent window) {
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        palette = viewpoint.palette();
        event = viewpoint.event().orElse(null);
        boolean undoing = (event instanceof PoolEvent.Free
                        || event instanceof CachingEvent.Coalesce
                        || event instanceof CachingEvent.Release)
                && viewpoint.progress() < 1;
        cache = (CachingState) (undoing ? viewpoint.before() : viewpoint.after()).pool();
        double growth = undoing ? 1 - viewpoint.progress() : viewpoint.progress();
        words = new CacheWords((CachingState) viewpoint.nearest().pool());
        refusal = event instanceof PoolEvent.OutOfMemory || event instanceof CachingEvent.Refused
                ? cache.refusal()
                : Optional.empty();
        unallocated = refusal.isEmpty()
                ? unallocated(palette)
                : unallocated(palette)
                        .towards(unusable(palette), event instanceof PoolEvent.OutOfMemory ? 1 : viewpoint.progress());
        Extent changing = event instanceof CachingEvent.NewSegment || event instanceof CachingEvent.Release
                ? ((PoolEvent.OnExtent) event).extent()
                : null;
        layout = new CacheLayout(
                area, cache, window, asking(), segment -> segment.extent().equals(changing) ? growth : 1);
        painter = new SegmentPainter(
                sketch, viewpoint, cache, growth, unallocated, refusal.map(CachingEvent.Refused::pool));
    }

    /** Draws the segments that lie within a window of addresses. */
    static void draw(Sketch sketch, Rect area, Viewpoint viewpoint, Extent window) {
        CacheFigure figure = new CacheFigure(sketch, area, viewpoint, window);
        figure.card();
        figure.layout.rows.forEach(figure::row);
        figure.layout.enlarged.ifPresent(figure::enlarge);
        figure.layout.holders.ifPresent(column -> HolderList.draw(sketch, column, viewpoint));
        figure.heading(window);
    }

    /** The colour of what is reserved but unallocated. */
    static Colour unallocated(Palette palette) {
        return palette.background().towards(palette.text(), 0.16);
    }

    /** The same while a request fails. */
    static Colour unusable(Palette palette) {
        return palette.background().towards(palette.alert(), 0.22);
    }

    /** The pool that has just been searched in vain. */
    private Optional<BlockPool> asking() {
        for (int cursor = viewpoint.cursor(); ; cursor--) {
            Event earlier = viewpoint.eventAt(cursor).orElse(null);
            if (earlier instanceof CachingEvent.Miss miss) {
                return Optional.of(miss.pool());
            }
            if (!(earlier instanceof CachingEvent.Release || earlier instanceof CachingEvent.Flush)
                    || viewpoint.run().trace().stepAt(cursor) != viewpoint.step()) {
                return refusal.map(CachingEvent.Refused::pool);
            }
        }
    }

    private void card() {
        CachingState before = (CachingState) viewpoint.before().pool();
        CachingState after = (CachingState) viewpoint.after().pool();
        CachingState now = words.cache();
        double allocated =
                before.allocatedBytes() + (after.allocatedBytes() - before.allocatedBytes()) * viewpoint.progress();
        double reserved =
                before.reservedBytes() + (after.reservedBytes() - before.reservedBytes()) * viewpoint.progress();
        long cardFree = refusal.map(CachingEvent.Refused::cardFree).orElse(now.cardFreeBytes());
        boolean known = now.isCardKnown() || refusal.isPresent();
        double capacity = refusal.isPresent()
                ? reserved + cardFree
                : known
                        ? Math.max(reserved, now.layout().size())
                        : ((CachingState) viewpoint.run().end().pool()).peakReserved();
        Rect bar = layout.card;
        Axis axis = new Axis(new Range(0, Math.max(1, capacity)), bar);
        Colour used = palette.background().towards(palette.text(), 0.8);
        if (known) {
            sketch.box(bar, null, new Pen(palette.muted(), 1, true));
            part(axis.box(reserved, capacity, bar), palette.muted(), cardFree, "free on the card", "free");
        }
        sketch.box(axis.box(0, reserved, bar), unallocated, Pen.solid(palette.muted(), 1.3));
        sketch.box(axis.box(0, allocated, bar), used, null);
        part(axis.box(0, allocated, bar), used.ink(), now.allocatedBytes(), "allocated", "allocated");
        part(
                axis.box(allocated, reserved, bar),
                palette.text(),
                now.cachedBytes(),
                "reserved but unallocated",
                "unallocated");
        margins(
                bar,
                known && now.recording().isEmpty()
                        ? "Card, " + words.size(now.layout().size())
                        : known ? "Card" : "All segments",
                words.size(now.reservedBytes()) + " reserved",
                palette.text());
        sketch.spot(
                bar,
                Target.none(),
                () -> "%s allocated\n%s reserved but unallocated, of which %s is in wholly free segments\n%s"
                        .formatted(
                                words.size(now.allocatedBytes()),
                                words.size(now.cachedBytes()),
                                words.size(now.idleBytes()),
                                known
                                        ? words.size(cardFree) + " free on the card"
                                        : "The recording does not say how large the card is"));
    }

    private void part(Rect box, Colour ink, long bytes, String meaning, String briefly) {
        String size = words.size(bytes);
        sketch.label(box, Typeface.SMALL, ink, List.of(size + " " + meaning, size + " " + briefly, size));
    }

    private void row(CacheLayout.Row row) {
        SegmentRow segments = row.segments();
        Rect rect = segments.rect;
        boolean searched = row.pool().isPresent()
                && row.pool().equals(event instanceof CachingEvent.Cached hit ? Optional.of(hit.pool()) : asking());
        if (searched) {
            sketch.box(
                    rect.across(rect.x() - CacheLayout.NAME_COLUMN, rect.right())
                            .inset(0, -2),
                    palette.background().towards(palette.series(1), 0.2),
                    null);
        }
        if (segments.segments.isEmpty()) {
            sketch.text("no segments", rect.x() + 4, rect.centreY(), Anchor.START, Typeface.SMALL, palette.muted());
        }
        painter.draw(segments);
        if (row.hasRuler()) {
            painter.addresses(segments);
        }
        long allocated = 0;
        long reserved = 0;
        for (CachedSegment segment : segments.segments) {
            allocated += segment.allocatedBytes();
            reserved += segment.extent().size();
        }
        if (words.cache() != cache) { // the numbers turn when the event is half played
            CachedSegment drawn = focus().flatMap(place -> cache.segmentHolding(place.offset()))
                    .filter(segment ->
                            segments.indexOf(segment.extent().offset()).isPresent())
                    .orElse(null);
            if (drawn != null) {
                allocated += words.cache().allocatedBytes() - cache.allocatedBytes();
                reserved += words.cache().reservedBytes() - cache.reservedBytes();
            }
        }
        Rect first = segments.lines > 1 ? rect.band(rect.y(), 16) : rect;
        if (segments.lines > 1) {
            sketch.line(
                    Pen.solid(palette.line(), 1),
                    rect.x() - CacheLayout.NAME_COLUMN + 4,
                    rect.y() - 2,
                    layout.heading.right() - 8,
                    rect.y() - 2);
        }
        margins(
                first,
                row.pool()
                        .map(pool -> "Stream %s, %s".formatted(pool.stream(), Keywords.of(pool.kind())))
                        .orElse(row.pools() + " more pools"),
                reserved == 0 ? "" : words.size(allocated) + " of " + words.size(reserved),
                palette.text());
        if (segments.lines > 1) {
            sketch.text(
                    Counts.of(segments.segments.size(), "segment"),
                    rect.right() + 6,
                    first.centreY() + 15,
                    Anchor.START,
                    Typeface.SMALL,
                    palette.muted());
        }
        mark(segments);
    }

    /** Rings what the event is about. */
    private void mark(SegmentRow row) {
        focus().ifPresent(place -> row.indexOf(place.offset())
                .ifPresent(index -> row.boxes(index, place)
                        .forEach(box -> sketch.halo(box.width() < 3 ? box.inset(-1.5, 0) : box, palette.text()))));
        if (event instanceof CachingEvent.Flush) {
            IntStream.range(0, row.segments.size())
                    .filter(index ->
                            row.width(index) > 8 && row.segments.get(index).isIdle())
                    .forEach(index -> row.boxes(index, row.shown(index))
                            .forEach(box -> sketch.halo(box, palette.faded(palette.good(), viewpoint.progress()))));
        }
    }

    /** The segment of the event or, failing that, of the selected block, across the whole width. */
    private void enlarge(Rect strip) {
        Optional<CachedSegment> found = focus().or(() -> viewpoint.selection() instanceof Target.OfBlock picked
                        ? Optional.of(picked.block().extent())
                        : Optional.empty())
                .flatMap(place -> cache.segmentHolding(place.offset()))
                .or(() -> refusal.flatMap(refused -> cache.cachedSegments().stream()
                        .filter(segment -> segment.pool().equals(refused.pool()))
                        .max(Comparator.comparingLong(
                                segment -> segment.pieces().largestHole()))));
        found.ifPresent(segment -> {
            SegmentRow row = new SegmentRow(
                    strip,
                    1,
                    List.of(segment),
                    EVERYTHING,
                    segment.extent().size(),
                    only -> only.extent().size());
            painter.draw(row);
            mark(row);
            margins(
                    strip,
                    refusal.isPresent() ? "Nearest fit" : "This segment",
                    words.size(segment.extent().size()) + ", enlarged",
                    palette.muted());
        });
    }

    private Optional<Extent> focus() {
        return event instanceof PoolEvent change ? change.place() : Optional.empty();
    }

    private void margins(Rect row, String left, String right, Colour colour) {
        sketch.text(left, row.x() - 6, row.centreY(), Anchor.END, Typeface.SMALL, colour);
        sketch.text(right, row.right() + 6, row.centreY(), Anchor.START, Typeface.SMALL, colour);
    }

    private void heading(Extent window) {
        Rect line = layout.heading;
        BiConsumer<String, Colour> tag =
                (text, colour) -> sketch.tag(text, layout.card.centreX(), line.centreY(), line, colour);
        if (refusal.isPresent()) {
            tag.accept(
                    "Tried to allocate %s, with %s free on the card"
                            .formatted(
                                    words.size(refusal.get().segmentSize()),
                                    words.size(refusal.get().cardFree())),
                    palette.alert());
        } else if (event instanceof PoolEvent.RoundUp request) {
            tag.accept(
                    "%s: %s, %s"
                            .formatted(
                                    words.asker(request.name()),
                                    words.size(request.blockSize()),
                                    Keywords.of(CacheRules.kindOf(request.blockSize()))),
                    new LineColours(viewpoint, cache).of(request.name()));
        } else if (event instanceof CachingEvent.Miss miss) {
            tag.accept("no free block fits: ask the card for " + words.size(miss.segmentSize()), palette.series(1));
        } else if (event instanceof CachingEvent.Cached hit) {
            tag.accept("best fit: " + words.size(hit.extent().size()), palette.good());
        } else if (event instanceof CachingEvent.Flush flush) {
            tag.accept(
                    (flush.cardFull() ? "no room on the card: " : "") + Counts.of(flush.segments(), "segment")
                            + " to give back",
                    palette.series(1));
        } else if (event instanceof CachingEvent.Unpredicted) {
            tag.accept("not where the rules would put it", palette.alert());
        } else if (event instanceof TaskEvent work && work.subject() instanceof BlockCopy block) {
            tag.accept(
                    "copying " + block.copy().name(),
                    viewpoint.colourOf(block.copy().name()));
        } else if (event instanceof FrameEvent.Incident incident) {
            Symptom.of(incident).ifPresent(symptom -> tag.accept(symptom.label(), palette.alert()));
        } else if (!window.equals(EVERYTHING)) {
            sketch.text(
                    "Zoomed to %s – %s".formatted(words.address(window.offset()), words.address(window.end())),
                    layout.card.x(),
                    line.centreY(),
                    Anchor.START,
                    Typeface.SMALL,
                    palette.muted());
        }
    }
}
