package org.splitswap.show.figure.caching;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.caching.BlockPool;
import org.splitswap.runtime.memory.caching.CacheRules;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.show.figure.draw.Rect;

/**
 * Where the parts of the cache's picture lie: a heading, the card, a row for each pool, and with many segments one of them
 * enlarged. A recording lists its lines of Python at the right.
 */
final class CacheLayout {
    static final double NAME_COLUMN = 100;
    private static final double USE_COLUMN = 110;
    private static final double HEADING = 21;
    private static final double GAP = 6;
    private static final double LEAST_WIDTH_FOR_HOLDERS = 560;
    private static final double LEAST_LINE = 17;
    private static final double MOST_LINE = 76;

    /** What a row of few segments gives up for their addresses, if its line is at least three times as high. */
    private static final double RULER = 12;

    /** More lines than this would cost more to paint than they tell. */
    private static final int MOST_LINES = 14;

    /** A pool gets another line while its segments are narrower than this on average. */
    private static final double ROOMY_SEGMENT = 36;

    /** Up to so many segments, each is wide enough as it is. */
    private static final int FEW_SEGMENTS = 12;

    /** A pool's row. Where there are too many pools, the last row has all the rest, and no pool of its own. */
    record Row(Optional<BlockPool> pool, int pools, SegmentRow segments, boolean hasRuler) {}

    final Rect heading;
    final Rect card;
    final List<Row> rows = new ArrayList<>();
    final Optional<Rect> enlarged;
    final Optional<Rect> holders;

    private final Extent window;
    private final ToDoubleFunction<CachedSegment> bytes;

    /**
     * Lays out the segments within a window of addresses.
     *
     * @param asking a pool that needs a row, even if it has no segment
     * @param presence how far a segment has come into being
     */
    CacheLayout(
            Rect area,
            CachingState cache,
            Extent window,
            Optional<BlockPool> asking,
            ToDoubleFunction<CachedSegment> presence) {
        this.window = window;
        bytes = segment -> SegmentRow.overlap(segment.extent(), window).size() * presence.applyAsDouble(segment);
        Rect plot = plot(area, cache);
        double right = plot.right() + USE_COLUMN;
        holders = listsHolders(area, cache) ? Optional.of(area.across(right + 4, area.right())) : Optional.empty();
        double bar = Math.max(18, Math.min(30, area.height() / 10));
        heading = area.across(area.x(), right).band(area.y(), HEADING - 3);
        card = plot.band(area.y() + HEADING, bar);
        enlarged = cache.segmentCount() > FEW_SEGMENTS
                ? Optional.of(plot.band(area.bottom() - bar - 2, bar))
                : Optional.empty();
        double top = card.bottom() + GAP + 3;
        layOut(
                plot.band(top, Math.max(LEAST_LINE, enlarged.map(Rect::y).orElse(area.bottom() + 2) - top - 2)),
                cache,
                byPool(cache, asking));
    }

    /** The sides between which segments are drawn. */
    static Rect plot(Rect area, CachingState cache) {
        double right = area.right() - USE_COLUMN - (listsHolders(area, cache) ? Math.min(270, area.width() * 0.26) : 0);
        return area.across(area.x() + NAME_COLUMN, Math.max(area.x() + NAME_COLUMN + 1, right));
    }

    private static boolean listsHolders(Rect area, CachingState cache) {
        return area.width() > LEAST_WIDTH_FOR_HOLDERS
                && cache.recording().filter(known -> !known.origins().isEmpty()).isPresent();
    }

    private NavigableMap<BlockPool, List<CachedSegment>> byPool(CachingState cache, Optional<BlockPool> asking) {
        NavigableMap<BlockPool, List<CachedSegment>> pools = new TreeMap<>();
        for (CachedSegment segment : cache.cachedSegments()) {
            if (segment.extent().end() > window.offset() && segment.extent().offset() < window.end()) {
                pools.computeIfAbsent(segment.pool(), absent -> new ArrayList<>())
                        .add(segment);
            }
        }
        asking.ifPresent(pool -> pools.putIfAbsent(pool, List.of()));
        if (pools.isEmpty() || (cache.recording().isEmpty() && window.equals(CacheFigure.EVERYTHING))) {
            for (BlockPool.Kind kind : BlockPool.Kind.values()) {
                pools.putIfAbsent(new BlockPool(0, kind), List.of());
            }
        }
        return pools;
    }

    private void layOut(Rect plot, CachingState cache, NavigableMap<BlockPool, List<CachedSegment>> pools) {
        int room = Math.max(1, Math.min(MOST_LINES, (int) (plot.height() / LEAST_LINE)));
        List<BlockPool> named = pools.keySet().stream()
                .limit(pools.size() > room ? room - 1 : room)
                .toList();
        List<List<CachedSegment>> groups =
                new ArrayList<>(named.stream().map(pools::get).toList());
        if (named.size() < pools.size()) {
            groups.add(pools.values().stream()
                    .skip(named.size())
                    .flatMap(List::stream)
                    .sorted(Comparator.comparingLong(segment -> segment.extent().offset()))
                    .toList());
        }
        int[] lines = lines(groups, room, plot.width());
        double pitch = Math.min(MOST_LINE, plot.height() / IntStream.of(lines).sum());
        double[] lengths = groups.stream()
                .mapToDouble(group -> group.stream().mapToDouble(bytes).sum())
                .toArray();
        boolean ruled = pitch >= 3 * RULER && enlarged.isEmpty();
        double below = Math.min(GAP, pitch / 4) + (ruled ? RULER : 0);
        double y = plot.y();
        for (int row = 0; row < groups.size(); row++) {
            Optional<BlockPool> pool = row < named.size() ? Optional.of(named.get(row)) : Optional.empty();
            double capacity = Math.max(1, lengths[row]);
            if (pool.isPresent() && enlarged.isEmpty() && window.equals(CacheFigure.EVERYTHING)) {
                // The streams of a small cache share a scale, with room to grow, so that sizes can be compared by eye.
                BlockPool.Kind kind = pool.get().kind();
                capacity = Math.max(
                        Math.min(
                                cache.layout().size(),
                                2
                                        * (kind == BlockPool.Kind.SMALL
                                                ? CacheRules.SMALL_SEGMENT
                                                : CacheRules.SHARED_SEGMENT)),
                        IntStream.range(0, named.size())
                                .filter(other -> named.get(other).kind() == kind)
                                .mapToDouble(other -> lengths[other])
                                .max()
                                .orElseThrow());
            }
            rows.add(new Row(
                    pool,
                    pool.isPresent() ? 1 : pools.size() - named.size(),
                    new SegmentRow(
                            plot.band(y, lines[row] * pitch - below),
                            lines[row],
                            groups.get(row),
                            window,
                            capacity,
                            bytes),
                    ruled && lines[row] == 1));
            y += lines[row] * pitch;
        }
    }

    /** One line for each row, and each further line for the row that is then the most crowded. Small segments count for less. */
    private static int[] lines(List<List<CachedSegment>> groups, int room, double width) {
        int[] lines = new int[groups.size()];
        Arrays.fill(lines, 1);
        double[] counts = groups.stream()
                .mapToDouble(group -> group.size()
                        * (group.isEmpty() || group.get(0).pool().kind() == BlockPool.Kind.LARGE ? 1 : 0.4))
                .toArray();
        IntToDoubleFunction segmentsPerLine = row -> counts[row] / lines[row];
        for (int used = lines.length; used < room; used++) {
            int crowded = IntStream.range(0, lines.length)
                    .boxed()
                    .max(Comparator.comparingDouble(segmentsPerLine::applyAsDouble))
                    .orElseThrow();
            lines[crowded] += segmentsPerLine.applyAsDouble(crowded) * ROOMY_SEGMENT > width ? 1 : 0;
        }
        return lines;
    }
}
