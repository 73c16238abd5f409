package org.splitswap.show.figure.caching;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.caching.CachingEvent;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Axis;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.draw.Range;
import org.splitswap.show.figure.draw.Rect;
import org.splitswap.show.figure.draw.Shape.Pen;
import org.splitswap.show.figure.draw.Sketch;
import org.splitswap.show.figure.pool.PoolPicture;

/** The picture of PyTorch's cache. Zooming chooses a range of addresses, and the segments in it take all the room. */
public final class CachePicture implements PoolPicture {
    /** Every turn of the wheel asks, and the answer takes a walk through the whole trace. */
    private static final Map<Trace<RunState>, Range> WHOLES = Collections.synchronizedMap(new WeakHashMap<>());

    @Override
    public void draw(Sketch sketch, Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        CacheFigure.draw(
                sketch,
                area,
                viewpoint,
                chosen.map(range -> window(range, viewpoint)).orElse(CacheFigure.EVERYTHING));
    }

    @Override
    public Axis axis(Rect area, Viewpoint viewpoint, Optional<Range> chosen) {
        return new Axis(chosen.orElseGet(() -> whole(viewpoint.run())), CacheLayout.plot(area, (CachingState)
                viewpoint.after().pool()));
    }

    /** From the lowest segment of the run to the highest. */
    @Override
    public Range whole(Run run) {
        return WHOLES.computeIfAbsent(run.trace(), trace -> {
            LongSummaryStatistics ends = Stream.concat(
                            trace.stateAt(Trace.START).pool().segments().stream(),
                            IntStream.range(0, trace.size())
                                    .mapToObj(index -> trace.get(index).event())
                                    .filter(event -> event instanceof CachingEvent.NewSegment
                                            || event instanceof CachingEvent.Mapped)
                                    .map(event -> ((PoolEvent.OnExtent) event).extent()))
                    .flatMapToLong(segment -> LongStream.of(segment.offset(), segment.end()))
                    .summaryStatistics();
            return ends.getCount() == 0 ? new Range(0, run.layout().size()) : new Range(ends.getMin(), ends.getMax());
        });
    }

    @Override
    public double posterHeight(Viewpoint viewpoint) {
        return ((CachingState) viewpoint.after().pool()).recording().isPresent() ? 340 : 260;
    }

    @Override
    public void keys(Sketch sketch, Palette palette, BiConsumer<String, Consumer<Rect>> key) {
        key.accept("a segment", rect -> sketch.box(rect, null, Pen.solid(palette.muted(), 1.3)));
        key.accept("reserved but unallocated", rect -> sketch.box(rect, CacheFigure.unallocated(palette), null));
        key.accept("the same, when a request fails", rect -> sketch.box(rect, CacheFigure.unusable(palette), null));
    }

    /** Segments may lie far apart, so a range that has none in it shows the nearest. */
    private Extent window(Range range, Viewpoint viewpoint) {
        if (range.length() >= whole(viewpoint.run()).length() * 0.999) {
            return CacheFigure.EVERYTHING;
        }
        Extent window = new Extent((long) range.from(), Math.max(1, (long) range.length()));
        List<Extent> segments = viewpoint.after().pool().segments();
        return segments.stream()
                        .anyMatch(segment -> SegmentRow.overlap(segment, window).size() > 0)
                ? window
                : segments.stream()
                        .min(Comparator.comparingLong(segment -> Math.abs(segment.offset() - window.offset())))
                        .orElse(window);
    }
}
