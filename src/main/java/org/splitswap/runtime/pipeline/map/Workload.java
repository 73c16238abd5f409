package org.splitswap.runtime.pipeline.map;

import java.nio.FloatBuffer;
import java.util.Optional;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.cluster.OwnLabeller;
import org.splitswap.runtime.device.DeviceInfo;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.geo.Points;

/** What every frame does: label these points, on this map, with this kernel. */
public record Workload(Points points, Atlas atlas, Labeller labeller) {
    /** The render draws this many points, which is as many as a projector can tell apart. */
    public static final int SAMPLE_POINTS = 20_000;

    public Points sample() {
        return points.sample(SAMPLE_POINTS);
    }

    /** The labeller, if its kernel is the user's own. */
    public Optional<OwnLabeller> own() {
        return labeller instanceof OwnLabeller own ? Optional.of(own) : Optional.empty();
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

    public long pointBytes() {
        return (long) points.count() * Labeller.POINT_BYTES;
    }

    public long labelBytes() {
        return (long) points.count() * Labeller.LABEL_BYTES;
    }

    /** 0 for a kernel that does not count. */
    public long countBytes() {
        return (long) labeller.bins() * Labeller.LABEL_BYTES;
    }

    /** The host memory that so many sets pin. They share the points, which never change. */
    public long stagingBytes(int sets) {
        return pointBytes() + sets * (labelBytes() + countBytes());
    }
}
