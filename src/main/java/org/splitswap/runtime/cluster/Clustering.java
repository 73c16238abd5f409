package org.splitswap.runtime.cluster;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.splitswap.base.Progress;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.device.Command;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.device.Staging;
import org.splitswap.runtime.geo.Bounds;
import org.splitswap.runtime.geo.Points;

/**
 * Every point's label and every cluster's count, from one pass with no pipeline.
 *
 * @param counts outside first, then each cluster in order; empty for a kernel that does not count
 */
public record Clustering(IntBuffer labels, IntBuffer counts) {
    /** Points go through in batches, so that any number fits any device. */
    private static final int BATCH_POINTS = 1 << 20;

    public static Clustering of(
            Points points, Bounds bounds, Labeller labeller, Pan pan, Device device, Progress progress) {
        Device.Queue queue = device.newQueue();
        int batch = Math.min(BATCH_POINTS, points.count());
        Staging pointsOut = device.pin(batch * Labeller.POINT_BYTES);
        Staging labelsBack = device.pin(batch * Labeller.LABEL_BYTES);
        Staging countsBack = device.pin(Math.max(1, labeller.bins()) * Labeller.LABEL_BYTES);
        Buffer counts = twin(device, countsBack);
        Buffer index = device.allocate(Math.max(1, labeller.index().capacity()) * (long) Integer.BYTES);
        uploadIndex(labeller, device, queue, index);
        Labeller.Buffers buffers =
                new Labeller.Buffers(twin(device, pointsOut), twin(device, labelsBack), index, counts);

        IntBuffer labels = IntBuffer.allocate(points.count());
        int[] totals = new int[labeller.bins()];
        for (int first = 0; first < points.count(); first += batch) {
            progress.report("Labelling points", (double) first / points.count());
            int count = Math.min(batch, points.count() - first);
            points.range(first, count).writeLocal(bounds, pointsOut.memory().asFloatBuffer());
            List<Command> commands = new ArrayList<>(List.of(new Command.Upload(pointsOut, buffers.points())));
            commands.addAll(labeller.commands(buffers, count, pan));
            commands.add(new Command.Download(buffers.labels(), labelsBack));
            commands.add(new Command.Download(counts, countsBack));
            device.runNow(queue, commands);
            labels.put(first, labelsBack.memory().asIntBuffer(), 0, count);
            IntBuffer batchCounts = countsBack.memory().asIntBuffer();
            Arrays.setAll(totals, bin -> totals[bin] + batchCounts.get(bin));
        }
        return new Clustering(labels, IntBuffer.wrap(totals));
    }

    /** Puts a kernel's index, if it has one, into a device buffer. */
    public static void uploadIndex(Labeller labeller, Device device, Device.Queue queue, Buffer into) {
        pinIndex(labeller, device).ifPresent(staging -> {
            device.runNow(queue, List.of(new Command.Upload(staging, into)));
            staging.release();
        });
    }

    /** A kernel's index, if it has one, ready to upload. */
    public static Optional<Staging> pinIndex(Labeller labeller, Device device) {
        IntBuffer index = labeller.index();
        if (index.capacity() == 0) {
            return Optional.empty();
        }
        Staging staging = device.pin(index.capacity() * Integer.BYTES);
        staging.memory().asIntBuffer().put(index);
        return Optional.of(staging);
    }

    /** A device buffer of the same size as a staging buffer. */
    private static Buffer twin(Device device, Staging staging) {
        return device.allocate(staging.memory().capacity());
    }
}
