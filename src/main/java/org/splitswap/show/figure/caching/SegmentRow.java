package org.splitswap.show.figure.caching;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import org.splitswap.base.trace.Search;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.caching.CachedSegment;
import org.splitswap.show.figure.draw.Rect;

/**
 * Where the segments of one pool lie in the picture. They follow one another by address with the gaps left out, like words
 * that run on from line to line. Distances <em>along</em> the row are pixels from its start, through all its lines.
 */
final class SegmentRow {
    private static final double LINE_GAP = 3;

    final Rect rect;
    final List<CachedSegment> segments;
    final int lines;
    private final Extent window;
    private final double[] starts;

    /**
     * Lays out what lies within a window of addresses.
     *
     * @param capacity the bytes that would fill all lines
     * @param bytes how much room a segment takes, which is less while it arrives or leaves
     */
    SegmentRow(
            Rect rect,
            int lines,
            List<CachedSegment> segments,
            Extent window,
            double capacity,
            ToDoubleFunction<CachedSegment> bytes) {
        this.rect = rect;
        this.lines = lines;
        this.segments = segments;
        this.window = window;
        starts = new double[segments.size() + 1];
        for (int index = 0; index < segments.size(); index++) {
            starts[index + 1] =
                    starts[index] + bytes.applyAsDouble(segments.get(index)) / capacity * lines * rect.width();
        }
    }

    static Extent overlap(Extent extent, Extent window) {
        long from = Math.max(extent.offset(), window.offset());
        return new Extent(from, Math.max(0, Math.min(extent.end(), window.end()) - from));
    }

    /** The addresses of a segment that are shown. */
    Extent shown(int index) {
        return overlap(segments.get(index).extent(), window);
    }

    /** Where a segment starts or, for one past the last, where they all end. */
    double start(int index) {
        return starts[index];
    }

    double width(int index) {
        return starts[index + 1] - starts[index];
    }

    /** The segment that holds an address, if it is in this row. */
    OptionalInt indexOf(long address) {
        int index =
                Search.first(segments.size(), at -> segments.get(at).extent().end() > address);
        return index < segments.size() && segments.get(index).extent().contains(address)
                ? OptionalInt.of(index)
                : OptionalInt.empty();
    }

    /** Where an address of a segment lies. The segment's ends leave a gap, by which segments are told apart. */
    double along(int index, long address) {
        Extent shown = shown(index);
        double gap = Math.min(8, width(index) / 7);
        double share = Math.max(0, Math.min(1, (double) (address - shown.offset()) / shown.size()));
        return starts[index] + share * (width(index) - gap);
    }

    /** The boxes of some addresses of a segment. */
    List<Rect> boxes(int index, Extent extent) {
        return boxes(along(index, extent.offset()), along(index, extent.end()));
    }

    /** One box for each line that a stretch touches. */
    List<Rect> boxes(double from, double to) {
        List<Rect> boxes = new ArrayList<>(1);
        double pitch = (rect.height() + LINE_GAP) / lines;
        int first = Math.min(lines - 1, (int) (from / rect.width()));
        for (int line = first; line < lines && (line == first || line * rect.width() < to); line++) {
            double left = rect.x() - line * rect.width();
            boxes.add(rect.band(rect.y() + line * pitch, pitch - LINE_GAP)
                    .across(Math.max(rect.x(), left + from), Math.min(rect.right(), left + to)));
        }
        return boxes;
    }
}
