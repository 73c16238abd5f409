package org.splitswap.runtime.geo;

import java.nio.FloatBuffer;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.splitswap.base.Progress;

/** Points on a map. On the world, x is longitude and y is latitude. */
public interface Points {
    int count();

    double x(int index);

    double y(int index);

    /** A run of these points. */
    default Points range(int first, int count) {
        return new PickedPoints(this, count, index -> first + index);
    }

    /** At most {@code most} of these points, evenly spread from the first to the last. */
    default Points sample(int most) {
        int size = Math.min(most, count());
        return new PickedPoints(this, size, index -> sampleIndex(index, size, count()));
    }

    /** Which of {@code count} points is number {@code index} of a sample of {@code size}. */
    static int sampleIndex(int index, int size, int count) {
        return size < 2 ? 0 : (int) ((long) index * (count - 1) / (size - 1));
    }

    /** Writes x and y in turn, in the local coordinates that kernels take. */
    default void writeLocal(Bounds bounds, FloatBuffer into) {
        for (int i = 0; i < count(); i++) {
            if (i % 65_536 == 0) {
                Progress.stopIfCancelled();
            }
            into.put(2 * i, bounds.localX(x(i))).put(2 * i + 1, bounds.localY(y(i)));
        }
    }

    default Bounds bounds() {
        DoubleSummaryStatistics xs =
                IntStream.range(0, count()).mapToDouble(this::x).summaryStatistics();
        DoubleSummaryStatistics ys =
                IntStream.range(0, count()).mapToDouble(this::y).summaryStatistics();
        return new Bounds(xs.getMin(), ys.getMin(), xs.getMax(), ys.getMax());
    }
}
