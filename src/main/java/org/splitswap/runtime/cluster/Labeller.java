package org.splitswap.runtime.cluster;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Kernel;

/** A kernel that gives each point a label, with everything that it needs to know about one map. */
public sealed interface Labeller permits GridLabeller, PolygonLabeller, BruteLabeller, OwnLabeller {
    /** Two floats. */
    int POINT_BYTES = 2 * Float.BYTES;

    /** One 32-bit integer; a count is the same. */
    int LABEL_BYTES = Integer.BYTES;

    /**
     * The buffers of one launch.
     *
     * @param index holds {@link #index}, where that is not empty
     * @param counts holds {@link #bins} counts, where there are any
     */
    record Buffers(
            Buffer points,
            Buffer labels,
            @Nullable Buffer index,
            @Nullable Buffer counts) {}

    /** The first is the one that labels. */
    List<Kernel> kernels();

    default int groupSize() {
        return kernels().get(0).groupSize();
    }

    /** What the kernel looks things up in. It is uploaded once. */
    default IntBuffer index() {
        return IntBuffer.allocate(0);
    }

    /** The number of counts: one for outside and then one for each cluster, or none at all. */
    default int bins() {
        return 0;
    }

    /** The commands that label {@code count} points, and count them where there are bins. */
    List<Command> commands(Buffers buffers, int count, Pan pan);

    /** What the kernel gives for a point in local coordinates, after the pan. */
    int label(float x, float y);

    /** What it gives for some points, whose x and y stand in turn, before the pan. */
    default IntBuffer labels(FloatBuffer xy, Pan pan) {
        return IntBuffer.wrap(IntStream.range(0, xy.capacity() / 2)
                .map(i -> label(xy.get(2 * i) + pan.x(), xy.get(2 * i + 1) + pan.y()))
                .toArray());
    }

    /** How many points one work-item labels. They lie a work-group's size apart. */
    default int pointsPerItem() {
        return 1;
    }

    long modelNanos(int count);
}
