package org.splitswap.runtime.pipeline.map;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.cluster.Picture;

/** The points that are drawn, and what the Java twin makes of them. Any thread may use it. */
public final class Sample {
    /** A little more than one round of the pan's path. */
    static final int PANS_REMEMBERED = 32;

    private final Labeller labeller;
    /** An array, because the render reads it for every frame. */
    private final float[] xy;

    private final Picture picture;
    private final boolean fromPicture;
    private final Map<Pan, IntBuffer> expected = new LinkedHashMap<>();
    private final Map<Pan, int[]> pixelsByPan = new ConcurrentHashMap<>();

    /** Without {@code readback}, the host sees labels only as the pixels of a picture. */
    public Sample(Workload workload, boolean readback) {
        labeller = workload.labeller();
        xy = workload.localSample().array();
        picture = Picture.of(workload.atlas().bounds());
        fromPicture = !readback;
    }

    boolean isFromPicture() {
        return fromPicture;
    }

    public int size() {
        return xy.length / 2;
    }

    /** Where a point lies in a frame, in local coordinates. */
    public float x(int point, Pan pan) {
        return xy[2 * point] + pan.x();
    }

    public float y(int point, Pan pan) {
        return xy[2 * point + 1] + pan.y();
    }

    /** The labels that a frame should show. Where only a picture comes back, a point shows its pixel's label. */
    public synchronized IntBuffer expected(Pan pan) {
        if (expected.size() > PANS_REMEMBERED) {
            expected.remove(expected.keySet().iterator().next());
        }
        return expected.computeIfAbsent(pan, absent -> {
            IntBuffer labels = labeller.labels(FloatBuffer.wrap(xy), pan);
            if (!fromPicture) {
                return labels;
            }
            int[] shown = new int[size()];
            Picture.readLabels(draw(labels, pan, new int[Picture.PIXELS]), pixelsAt(pan), shown);
            return IntBuffer.wrap(shown);
        });
    }

    /** How many of some labels are not the twin's. */
    public int wrong(IntBuffer observed, Pan pan) {
        IntBuffer right = expected(pan);
        return observed.equals(right)
                ? 0
                : (int) IntStream.range(0, size())
                        .filter(i -> observed.get(i) != right.get(i))
                        .count();
    }

    /** The hit test: the point nearest to a click, if the points are taken to be panned by so much. */
    public int nearest(float clickX, float clickY, Pan pan) {
        int nearest = 0;
        double least = Double.MAX_VALUE;
        for (int i = 0; i < size(); i++) {
            double dx = x(i, pan) - clickX;
            double dy = y(i, pan) - clickY;
            if (dx * dx + dy * dy < least) {
                least = dx * dx + dy * dy;
                nearest = i;
            }
        }
        return nearest;
    }

    IntBuffer draw(IntBuffer labels, Pan pan, int[] pixels) {
        Arrays.fill(pixels, 0);
        IntBuffer canvas = IntBuffer.wrap(pixels);
        for (int i = 0; i < size(); i++) {
            picture.plot(canvas, x(i, pan), y(i, pan), labels.get(i));
        }
        return canvas;
    }

    /** Each point's pixel. Finding those takes longer than reading them, so they are remembered for the next such frame. */
    public int[] pixelsAt(Pan pan) {
        if (pixelsByPan.size() > PANS_REMEMBERED) {
            pixelsByPan.clear();
        }
        return pixelsByPan.computeIfAbsent(pan, absent -> picture.pixelsOf(xy, pan));
    }
}
