package org.splitswap.runtime.geo;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.Counts;
import org.splitswap.base.Limits;
import org.splitswap.base.PastLimitException;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;

/** Points in memory. They grow a chunk at a time, so that millions never have to be copied. */
public final class PointList implements Points {
    private static final int CHUNK_POINTS = 1 << 14;

    private final List<double[]> chunks = new ArrayList<>();
    private int count;

    public void add(double x, double y) {
        if (count == Limits.POINTS) {
            throw new PastLimitException("it is past the limit of " + Counts.of(Limits.POINTS, "point"));
        }
        if (count % CHUNK_POINTS == 0) {
            Progress.stopIfCancelled();
            // Ask for headroom too: what follows the reading needs memory of its own.
            Limits.requireHeap(32 * Sizes.M + (long) count * Integer.BYTES, "going past " + Counts.of(count, "point"));
            chunks.add(new double[2 * CHUNK_POINTS]);
        }
        double[] chunk = chunks.get(count / CHUNK_POINTS);
        chunk[2 * (count % CHUNK_POINTS)] = x;
        chunk[2 * (count % CHUNK_POINTS) + 1] = y;
        count++;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public double x(int index) {
        return chunks.get(index / CHUNK_POINTS)[2 * (index % CHUNK_POINTS)];
    }

    @Override
    public double y(int index) {
        return chunks.get(index / CHUNK_POINTS)[2 * (index % CHUNK_POINTS) + 1];
    }
}
