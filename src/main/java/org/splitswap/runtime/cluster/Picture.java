package org.splitswap.runtime.cluster;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.runtime.device.Argument;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Kernel;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Points;

/** The picture of a frame: which pixel a point falls in. {@code kernels/draw.cl} draws it on the device. */
public record Picture(float scale) {
    public static final int WIDTH = 512;
    public static final int HEIGHT = 256;
    public static final int PIXELS = WIDTH * HEIGHT;

    /** A pixel holds a label plus this, so that 0 is no point at all and 1 is outside. */
    private static final int BIAS = 2;

    public static final Kernel KERNEL = Kernel.load("draw.cl", "draw", Picture::twin);

    public static Picture of(Bounds bounds) {
        return new Picture((float) Math.min(WIDTH / bounds.width(), HEIGHT / bounds.height()));
    }

    /** Draws a point. Where points share a pixel the largest label wins. */
    public void plot(IntBuffer pixels, float x, float y, int label) {
        int pixel = pixel(x, y);
        if (pixel >= 0) {
            pixels.put(pixel, Math.max(pixels.get(pixel), label + BIAS));
        }
    }

    /** The pixel of each of some points, whose x and y stand in turn. It is -1 for a point off the picture. */
    public int[] pixelsOf(float[] xy, Pan pan) {
        int[] pixels = new int[xy.length / 2];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = pixel(xy[2 * i] + pan.x(), xy[2 * i + 1] + pan.y());
        }
        return pixels;
    }

    /** Finds the labels that a picture shows at those pixels. */
    public static void readLabels(IntBuffer picture, int[] pixels, int[] found) {
        for (int i = 0; i < found.length; i++) {
            found[i] = pixels[i] < 0 ? Atlas.OUTSIDE : picture.get(pixels[i]) - BIAS;
        }
    }

    /** The first clears the picture, and the second draws. */
    public List<Command> commands(Labeller.Buffers labelled, Buffer pixels, int count, int sampleSize, Pan pan) {
        List<Argument> arguments = List.of(
                new Argument.Memory(labelled.points()),
                new Argument.Memory(labelled.labels()),
                new Argument.Memory(pixels),
                new Argument.Int(count),
                new Argument.Int(sampleSize),
                new Argument.Real(pan.x()),
                new Argument.Real(pan.y()),
                new Argument.Real(scale),
                new Argument.Int(WIDTH),
                new Argument.Int(HEIGHT));
        return List.of(new Command.Clear(pixels), new Command.Launch(KERNEL, arguments, sampleSize));
    }

    private int pixel(float x, float y) {
        float column = x * scale + (WIDTH >> 1);
        float row = y * scale + (HEIGHT >> 1);
        return column >= 0 && column < WIDTH && row >= 0 && row < HEIGHT ? ((int) row) * WIDTH + (int) column : -1;
    }

    private static void twin(Kernel.Call call) {
        Kernel.View pointMemory = call.nextMemory();
        Kernel.View labelMemory = call.nextMemory();
        IntBuffer pixels = call.nextMemory().all().asIntBuffer();
        int count = call.nextInt();
        int sampleSize = call.nextInt();
        Pan pan = new Pan(call.nextFloat(), call.nextFloat());
        Picture picture = new Picture(call.nextFloat());
        FloatBuffer points =
                pointMemory.first((long) count * Labeller.POINT_BYTES).asFloatBuffer();
        IntBuffer labels =
                labelMemory.first((long) count * Labeller.LABEL_BYTES).asIntBuffer();
        IntStream.range(0, sampleSize)
                .map(s -> Points.sampleIndex(s, sampleSize, count))
                .forEach(i -> picture.plot(
                        pixels, points.get(2 * i) + pan.x(), points.get(2 * i + 1) + pan.y(), labels.get(i)));
    }
}
