package org.splitswap.runtime.pipeline.map;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import org.splitswap.runtime.cluster.Pan;

/**
 * What the render of one frame saw.
 *
 * @param largest the clusters with the most points, most first; none for a kernel that does not count
 * @param observed the sample's labels as they came from the device, while there is room to keep them
 */
public record FrameResult(int frame, Pan pan, List<Count> largest, Optional<IntBuffer> observed) {
    /** The number of points in one cluster. */
    public record Count(int label, long points) {}

    FrameResult unobserved() {
        return new FrameResult(frame, pan, largest, Optional.empty());
    }
}
