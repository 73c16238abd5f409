package org.splitswap.show.figure.caching;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.splitswap.base.Counts;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.pipeline.BlockRole;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape;
import org.splitswap.show.figure.draw.Shape.Anchor;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.draw.Typeface;
import org.splitswap.show.narrate.caching.CacheWords;

/**
 * Draws a row of segments, with their blocks. A release is a new segment played backwards, a merge a split, and a free an
 * allocation. So it is given whichever state has more in it, and how far that has come into being.
 */
final class SegmentPainter {
    /** Narrower segments are gathered into columns, so that drawing costs what the pixels cost. */
    private static final double LEAST_SEGMENT = 12;

    private static final double LEAST_COLUMN = 4;
    private static final double LEAST_BLOCK = 4;

    private final Sketch sketch;
    private final Viewpoint viewpoint;
    private final Palette palette;
    private final CacheWords words;
    private final LineColours colours;
    private final Colour unallocated;
    private final Optional<BlockPool> failing;
    private final double growth;
    private final @Nullable Event event;

    SegmentPainter(
            Sketch sketch,
            Viewpoint viewpoint,
            CachingState cache,
            double growth,
            Colour unallocated,
            Optional<BlockPool> failing) {
        this.failing = failing;
        this.sketch = sketch;
        this.viewpoint = viewpoint;
        this.growth = growth;
        this.unallocated = unallocated;
        palette = viewpoint.palette();
        words = new CacheWords(cache);
        colours = new LineColours(viewpoint, cache);
        event = viewpoint.event().orElse(null);
    }

    void draw(SegmentRow row) {
        int count = row.segments.size();
        for (int index = 0; index < count; ) {
            int next = index + 1;
            if (row.width(index) >= LEAST_SEGMENT) {
                segment(row, index);
            } else {
                while (next < count
                        && row.width(next) < LEAST_SEGMENT
                        && row.start(next) - row.start(index) < LEAST_COLUMN) {
                    next++;
                }
                column(row, index, next);
            }
            index = next;
        }
    }

    /** Below a row of one line, where its blocks start, as far as there is room. */
    void addresses(SegmentRow row) {
        double clearFrom = row.rect.x();
        for (int index = 0; index < row.segments.size(); index++) {
            Extent shown = row.shown(index);
            for (Patch patch : row.segments.get(index).pieces().patches(shown, (long)
                    (LEAST_SEGMENT * shown.size() / Math.max(1, row.width(index))))) {
                long address = Math.max(shown.offset(), patch.extent().offset());
                double x = row.rect.x() + row.along(index, address);
                String text = words.address(address);
                if (x >= clearFrom && x + Typeface.SMALL.width(text) <= row.rect.right()) {
                    sketch.text(text, x, row.rect.bottom() + 9, Anchor.START, Typeface.SMALL, palette.muted());
                    clearFrom = x + Typeface.SMALL.width(text) + 8;
                }
            }
        }
    }

    /** After a comma, why a free block is of no use to the request that is failing. */
    private String whyUnusable(CachedSegment segment) {
        return failing.map(pool -> pool.stream() != segment.pool().stream()
                        ? ", other stream"
                        : pool.kind() != segment.pool().kind()
                                ? ", other pool"
                                : words.cache().recording().isEmpty() ? ", too small" : "")
                .orElse("");
    }

    private void segment(SegmentRow row, int index) {
        CachedSegment segment = row.segments.get(index);
        Extent shown = row.shown(index);
        List<Rect> frames = row.boxes(index, shown);
        frames.forEach(frame -> sketch.box(frame, unallocated, null));
        double grain = LEAST_BLOCK * shown.size() / row.width(index);
        List<Patch> patches = segment.pieces().patches(shown, (long) grain);
        for (int at = 0; at < patches.size(); at++) {
            Patch patch = patches.get(at);
            while (patch.extent().size() < grain
                    && at + 1 < patches.size()
                    && patches.get(at + 1).extent().size() < grain) {
                Patch next = patches.get(++at);
                patch = new Patch(
                        new Extent(
                                patch.extent().offset(),
                                next.extent().end() - patch.extent().offset()),
                        Optional.empty(),
                        patch.freeBytes() + next.freeBytes(),
                        2);
            }
            for (Rect box : row.boxes(index, patch.extent())) {
                patch(segment, patch, box, row.boxes(index, wasteOf(patch)));
            }
        }
        Pen outline = Pen.solid(palette.muted(), row.width(index) < 3 * LEAST_SEGMENT ? 0.6 : 1.3);
        frames.forEach(frame -> sketch.box(frame, null, outline));
        Extent parting = event instanceof CachingEvent.Cut cut
                ? cut.part()
                : event instanceof CachingEvent.Coalesce merge && viewpoint.progress() < 1 ? merge.freed() : null;
        if (parting != null && shown.contains(parting.offset())) {
            cuts(row, index, parting);
        }
    }

    /** The lines between free blocks grow as they are split, and shrink as they merge. */
    private void cuts(SegmentRow row, int index, Extent part) {
        CachedSegment segment = row.segments.get(index);
        for (long edge : List.of(part.offset(), part.end())) {
            if (segment.holeAt(edge - 1).isPresent() && segment.holeAt(edge).isPresent()) {
                Rect box = row.boxes(index, new Extent(edge, 0)).get(0);
                sketch.line(Pen.solid(palette.text(), 2), box.x(), box.y(), box.x(), box.y() + box.height() * growth);
            }
        }
    }

    private static Extent wasteOf(Patch patch) {
        long waste = patch.block().map(Block::rounding).orElse(0L);
        return new Extent(patch.extent().end() - waste, waste);
    }

    private void patch(CachedSegment segment, Patch patch, Rect box, List<Rect> waste) {
        Extent extent = patch.extent();
        if (patch.block().isPresent()) {
            boolean changing = (event instanceof PoolEvent.Allocate || event instanceof PoolEvent.Free)
                    && ((PoolEvent.OnBlock) event).extent().equals(extent);
            block(
                    segment,
                    patch.block().get(),
                    box.across(box.x(), box.x() + Math.max(2, box.width()) * (changing ? growth : 1)),
                    waste);
        } else if (patch.isOneHole()) {
            String size = words.size(extent.size());
            sketch.label(
                    box,
                    Typeface.SMALL,
                    palette.text(),
                    List.of("free " + size + whyUnusable(segment), "free " + size, size));
            sketch.spot(
                    box,
                    new Target.OfExtent(extent),
                    () -> "Reserved but unallocated: %s\n%s"
                            .formatted(words.the("block", extent), whereabouts(segment)));
        } else {
            long used = extent.size() - patch.freeBytes();
            stack(box, List.of(Map.entry(colours.other(), used)), extent.size());
            sketch.spot(
                    box,
                    new Target.OfExtent(extent),
                    () -> "Blocks too small to draw, with %s allocated\nClick to zoom in".formatted(words.size(used)));
        }
    }

    private void block(CachedSegment segment, Block block, Rect place, List<Rect> waste) {
        Rect box = place.width() > 6 ? place.across(place.x(), place.right() - 1) : place;
        Colour colour = colours.of(block.name());
        sketch.box(box, colour, null);
        for (Rect unused : waste.stream()
                .map(rect -> rect.within(box))
                .filter(rect -> rect.width() >= 2 && rect.height() > 0)
                .toList()) {
            sketch.box(unused, palette.faded(colour, 0), null);
            sketch.hatch(unused, colour);
        }
        if (box.width() > LEAST_SEGMENT) {
            sketch.platedLabel(box, Typeface.STRONG, colour.ink(), colour, labels(block, box));
        }
        if (viewpoint.selection().lights(viewpoint.targetOf(block))) {
            sketch.halo(box, palette.text());
        }
        sketch.spot(
                box,
                viewpoint.targetOf(block),
                () -> "%s: %s\n%s asked for, %s of internal fragmentation\n%s%s"
                        .formatted(
                                block.name(),
                                words.the("block", block.extent()),
                                words.size(block.requested()),
                                words.size(block.rounding()),
                                whereabouts(segment),
                                words.cache()
                                        .originOf(block.name())
                                        .map(line -> "\nAsked for by %s, line %s, in %s"
                                                .formatted(line.file(), line.line(), line.function()))
                                        .orElse("")));
    }

    private List<String> labels(Block block, Rect box) {
        String size = words.size(block.requested());
        if (words.cache().recording().isPresent()) {
            return words.cache()
                    .originOf(block.name())
                    .map(line -> List.of(CacheWords.brief(line) + " · " + size, size))
                    .orElse(List.of(size));
        }
        return List.of(
                block.name() + " " + size,
                block.name(),
                viewpoint
                        .run()
                        .scenario()
                        .roleOf(block.name())
                        .map(BlockRole::word)
                        .orElseGet(() -> Sketch.briefName(block.name(), box)));
    }

    private String whereabouts(CachedSegment segment) {
        return "In %s, of %s".formatted(words.the("segment", segment.extent()), CacheWords.pool(segment.pool()));
    }

    /** Segments too narrow for their blocks, as a column that is filled as high as they are allocated. */
    private void column(SegmentRow row, int from, int to) {
        List<CachedSegment> segments = row.segments.subList(from, to);
        long reserved =
                segments.stream().mapToLong(segment -> segment.extent().size()).sum();
        List<Map.Entry<Colour, Long>> shares = colours.shares(segments);
        long first = segments.get(0).extent().offset();
        Target target = new Target.OfExtent(
                new Extent(first, segments.get(to - from - 1).extent().end() - first));
        for (Rect box : row.boxes(row.start(from), Math.max(row.start(from) + 0.5, row.start(to) - 0.8))) {
            sketch.add(new Shape.Box(box, 0, unallocated, null));
            stack(box, shares, reserved);
            sketch.spot(
                    box,
                    target,
                    () -> "%s from %s\n%s allocated of %s reserved\nClick to zoom in"
                            .formatted(
                                    Counts.of(segments.size(), "segment"),
                                    words.address(first),
                                    words.size(shares.stream()
                                            .mapToLong(Map.Entry::getValue)
                                            .sum()),
                                    words.size(reserved)));
        }
    }

    /** Shares of a whole, from the bottom up. Even one byte in use shows. */
    private void stack(Rect box, List<Map.Entry<Colour, Long>> shares, long whole) {
        double y = box.bottom();
        for (Map.Entry<Colour, Long> share : shares) {
            double height = Math.min(y - box.y(), Math.max(1, box.height() * share.getValue() / whole));
            if (share.getValue() > 0 && height > 0) {
                y -= height;
                sketch.add(new Shape.Box(box.band(y, height), 0, share.getKey(), null));
            }
        }
    }
}
