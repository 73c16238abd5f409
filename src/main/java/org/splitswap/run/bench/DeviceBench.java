package org.splitswap.run.bench;

import static java.util.Objects.requireNonNull;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.splitswap.runtime.cluster.BufferLayout;
import org.splitswap.runtime.cluster.Clustering;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Job;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.device.Timings;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Points;

/** The kernels and the transfers by themselves, in blocks of a pool as a normal run has them. */
final class DeviceBench {
    private static final int WARM_UPS = 5;
    private static final int ROUNDS = 41;

    /** Two kernels' times for the same points, and how many of all their labels are not the Java twins'. */
    record Kernels(long gridNanos, long polygonsNanos, long wrongLabels) {}

    private final Device device;
    private final int count;
    private final Atlas atlas = Atlas.world();
    private final Labeller polygons = KernelKind.POLYGONS.on(atlas);
    private final Labeller grid = KernelKind.GRID.on(atlas);
    private final Device.Queue queue;
    private final Device.Queue otherQueue;
    private final Staging points;
    private final Staging labels;
    private final Staging counts;
    private final Labeller.Buffers buffers;

    DeviceBench(Device device, int count) {
        this.device = device;
        this.count = count;
        queue = device.newQueue();
        otherQueue = device.newQueue();
        points = device.pin(count * Labeller.POINT_BYTES);
        labels = device.pin(count * Labeller.LABEL_BYTES);
        counts = device.pin(polygons.bins() * Labeller.LABEL_BYTES);
        BufferLayout layout = BufferLayout.of(polygons, count);
        buffers = layout.buffers(device.allocate(layout.bytes())::slice);
        Clustering.uploadIndex(polygons, device, queue, requireNonNull(buffers.index()));
    }

    Kernels kernels(Points which) {
        which.writeLocal(atlas.bounds(), points.memory().asFloatBuffer());
        device.runNow(queue, List.of(new Command.Upload(points, buffers.points())));
        long[] nanos = Timings.medians(WARM_UPS, ROUNDS, () -> label(grid), () -> label(polygons));
        return new Kernels(nanos[0], nanos[1], wrongLabels(grid) + wrongLabels(polygons));
    }

    /** A frame's upload and its readback, started together: the time until both have ended. */
    long transferNanos() {
        Job upload = new Job(List.of(new Command.Upload(points, buffers.points())), 0);
        Job readback = new Job(
                List.of(
                        new Command.Download(buffers.labels(), labels),
                        new Command.Download(requireNonNull(buffers.counts()), counts)),
                0);
        return Timings.medians(WARM_UPS, ROUNDS, () -> {
            device.submit(queue, upload, List.of());
            device.submit(otherQueue, readback, List.of());
            List<Device.Completion> ended = new ArrayList<>();
            while (ended.size() < 2) {
                ended.addAll(device.awaitCompletions());
            }
            return Math.max(ended.get(0).endNanos(), ended.get(1).endNanos())
                    - Math.min(ended.get(0).startNanos(), ended.get(1).startNanos());
        })[0];
    }

    /** The first of a kernel's commands labels; the others count. */
    private long label(Labeller kernel) {
        Device.Completion done =
                device.runNow(queue, kernel.commands(buffers, count, Pan.NONE).subList(0, 1));
        return done.endNanos() - done.startNanos();
    }

    private long wrongLabels(Labeller kernel) {
        label(kernel);
        device.runNow(queue, List.of(new Command.Download(buffers.labels(), labels)));
        FloatBuffer xy = points.memory().asFloatBuffer();
        IntBuffer seen = labels.memory().asIntBuffer();
        return IntStream.range(0, count)
                .filter(i -> seen.get(i) != kernel.label(xy.get(2 * i), xy.get(2 * i + 1)))
                .count();
    }
}
