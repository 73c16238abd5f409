package org.splitswap.pipeline;

import java.nio.FloatBuffer;
import org.splitswap.cluster.Labeller;
import org.splitswap.cluster.Picture;
import org.splitswap.device.CostTable;
import org.splitswap.device.DeviceInfo;
import org.splitswap.geo.Atlas;
import org.splitswap.geo.Points;

/** What every frame does: label these points, on this map, with this kernel. */
public record Workload(Points points, Atlas atlas, Labeller labeller) {
    /** The render draws this many points, which is as many as a projector can tell apart. */
    public static final int SAMPLE_POINTS = 20_000;

    public Points sample() {
        return points.sample(SAMPLE_POINTS);
    }

    /** The points that a device labels. The model's times do not come from doing the work, so it labels only the sample. */
    public Points pointsOn(DeviceInfo device) {
        return device.isMeasured() ? points : sample();
    }

    /** The sample as kernels see it: x and y in turn, in local coordinates. */
    public FloatBuffer localSample() {
        FloatBuffer xy = FloatBuffer.allocate(2 * sample().count());
        sample().writeLocal(atlas.bounds(), xy);
        return xy;
    }

    public long indexBytes() {
        return (long) labeller.index().capacity() * Integer.BYTES;
    }

    /** The size of one of a set's blocks; 0 if this kernel does without it. */
    public long bytes(SetBlock.Part part) {
        return switch (part) {
            case IN -> (long) points.count() * Labeller.POINT_BYTES;
            case OUT -> (long) points.count() * Labeller.LABEL_BYTES;
            case PICTURE -> (long) Picture.PIXELS * Labeller.LABEL_BYTES;
            case COUNTS -> (long) labeller.bins() * Labeller.LABEL_BYTES;
        };
    }

    /** The host memory that so many sets pin. They share the points, which never change. */
    public long stagingBytes(int sets) {
        return bytes(SetBlock.Part.IN) + sets * (bytes(SetBlock.Part.OUT) + bytes(SetBlock.Part.COUNTS));
    }

    /** How long each stage takes by the model's cost table. */
    public StageTimes modelTimes() {
        return new StageTimes(
                CostTable.UPLOAD_BYTE.nanosFor(bytes(SetBlock.Part.IN)),
                labeller.modelNanos(points.count()),
                CostTable.READBACK_BYTE.nanosFor(bytes(SetBlock.Part.OUT) + bytes(SetBlock.Part.COUNTS)),
                CostTable.DRAWN_POINT.nanosFor(sample().count()));
    }
}
