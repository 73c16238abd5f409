package org.splitswap.runtime.pipeline;

import java.util.Objects;
import org.splitswap.runtime.cluster.Labeller;
import org.splitswap.runtime.device.DeviceInfo;

/** The {@code index}-th of {@code count} equal parts of a buffer, and of a frame's points. Parts count from 0. */
public record Part(int index, int count) {
    public static final Part WHOLE = new Part(0, 1);

    /** The points of a part. */
    public record Share(int first, int count) {}

    public Part {
        Objects.checkIndex(index, count);
    }

    public boolean isWhole() {
        return count == 1;
    }

    public boolean overlaps(Part other) {
        return index * other.count < (other.index + 1) * count && other.index * count < (index + 1) * other.count;
    }

    public boolean startsIn(Part other) {
        return other.index * count <= index * other.count && index * other.count < (other.index + 1) * count;
    }

    /** Where this part of so many units starts. */
    public long start(long total) {
        return total * index / count;
    }

    public long end(long total) {
        return total * (index + 1) / count;
    }

    /** This part's share of a total. The shares of all parts add up to it exactly. */
    public long of(long total) {
        return end(total) - start(total);
    }

    /** This part's points, of so many. Parts are as equal as a device's alignment of sub-buffers allows. */
    public Share share(int points, DeviceInfo device) {
        long unit = Math.max(1, device.alignmentBytes() / Labeller.LABEL_BYTES);
        long first = start(points) / unit * unit;
        long end = index == count - 1 ? points : end(points) / unit * unit;
        return new Share((int) first, (int) (end - first));
    }
}
