package org.splitswap.show.figure.caching;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.PoolHistory;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.caching.MemoryHolder;
import org.splitswap.runtime.memory.caching.PythonLine;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Colour;
import org.splitswap.show.figure.draw.Palette;

/**
 * The colours of a cache's blocks. In a recording they go by the line of Python that asked: the lines that hold the most
 * when the most is allocated have a colour each, for the whole run, and all others are grey.
 */
final class LineColours {
    private static final Map<Trace<RunState>, Map<PythonLine, Integer>> RANKS =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** The ranks after those that have a colour of the palette's series. */
    private static final int OTHER_LINE = Palette.SERIES;

    private static final int NO_LINE = OTHER_LINE + 1;

    private final Viewpoint viewpoint;
    private final CachingState cache;
    private final Map<PythonLine, Integer> ranks;

    LineColours(Viewpoint viewpoint, CachingState cache) {
        this.viewpoint = viewpoint;
        this.cache = cache;
        ranks = cache.recording().isEmpty()
                ? Map.of()
                : RANKS.computeIfAbsent(viewpoint.run().trace(), trace -> rank(viewpoint.run()));
    }

    Colour of(String name) {
        return cache.recording().isEmpty() ? viewpoint.colourOf(name) : of(cache.originOf(name));
    }

    Colour of(Optional<PythonLine> line) {
        return ofRank(rankOf(line));
    }

    /** For what has no colour of its own. */
    Colour other() {
        return ofRank(NO_LINE);
    }

    private int rankOf(Optional<PythonLine> line) {
        return line.isEmpty() ? NO_LINE : ranks.getOrDefault(line.get(), OTHER_LINE);
    }

    private Colour ofRank(int rank) {
        Palette palette = viewpoint.palette();
        return rank < OTHER_LINE
                ? palette.series(rank)
                : palette.background().towards(palette.text(), rank == OTHER_LINE ? 0.85 : 0.58);
    }

    /** The allocated bytes of some segments by colour, in one order throughout, for where their blocks are too small to draw. */
    List<Map.Entry<Colour, Long>> shares(List<CachedSegment> segments) {
        long[] bytes = new long[NO_LINE + 1];
        for (CachedSegment segment : segments) {
            if (ranks.isEmpty()) {
                bytes[NO_LINE] += segment.allocatedBytes();
                continue;
            }
            for (Block block : segment.pieces().blocks()) {
                bytes[rankOf(cache.originOf(block.name()))] += block.size();
            }
        }
        List<Map.Entry<Colour, Long>> shares = new ArrayList<>();
        for (int rank = 0; rank < bytes.length; rank++) {
            if (bytes[rank] > 0) {
                shares.add(Map.entry(ofRank(rank), bytes[rank]));
            }
        }
        return shares;
    }

    private static Map<PythonLine, Integer> rank(Run run) {
        int fullest = Collections.max(run.history().samples(), Comparator.comparingLong(PoolHistory.Sample::allocated))
                .step();
        Map<PythonLine, Integer> ranks = new HashMap<>();
        Stream.of(run.trace().stateAt(run.trace().endOfStep(fullest)), run.end())
                .flatMap(state -> MemoryHolder.of((CachingState) state.pool()).stream())
                .flatMap(holder -> holder.line().stream())
                .distinct()
                .limit(Palette.SERIES)
                .forEachOrdered(line -> ranks.put(line, ranks.size()));
        return ranks;
    }
}
