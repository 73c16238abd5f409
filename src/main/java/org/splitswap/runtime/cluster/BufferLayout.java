package org.splitswap.runtime.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.device.Buffer;

/**
 * Every buffer of one labelling, laid out in a single block: the index, the points, the labels and the counts.
 *
 * @param starts where each part starts, and then where the last ends
 */
public record BufferLayout(List<Long> starts, List<Long> sizes) {
    /** A page, which is above every device's alignment. */
    private static final long ALIGNMENT = 4 * Sizes.K;

    /** Gives a part of the block as a buffer. */
    @FunctionalInterface
    public interface Slicer {
        Buffer slice(long offset, long bytes);
    }

    public static BufferLayout of(Labeller labeller, int points) {
        List<Long> sizes = List.of(
                (long) labeller.index().capacity() * Integer.BYTES,
                (long) points * Labeller.POINT_BYTES,
                (long) points * Labeller.LABEL_BYTES,
                (long) labeller.bins() * Labeller.LABEL_BYTES);
        List<Long> starts = new ArrayList<>(List.of(0L));
        sizes.forEach(size -> starts.add((starts.get(starts.size() - 1) + size + ALIGNMENT - 1) & -ALIGNMENT));
        return new BufferLayout(List.copyOf(starts), sizes);
    }

    public long bytes() {
        return starts.get(sizes.size());
    }

    public Labeller.Buffers buffers(Slicer block) {
        IntFunction<Buffer> part = i -> block.slice(starts.get(i), sizes.get(i));
        return new Labeller.Buffers(
                part.apply(1),
                part.apply(2),
                sizes.get(0) > 0 ? part.apply(0) : null,
                sizes.get(3) > 0 ? part.apply(3) : null);
    }
}
