package org.splitswap.runtime.exec;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Stretch;

/**
 * The sub-buffers of blocks that have been freed. A program asks for the same sizes over and over, and gets the same places,
 * so the driver need not make them again.
 */
public final class KeptSlices {
    /** More than a pipeline's sets and chunks have at once. Each that is alive makes NVIDIA's next one dearer. */
    private static final int MOST = 256;

    /** By their place in the pool, the one that was freed longest ago first. */
    private final Map<Stretch, Buffer> kept = new LinkedHashMap<>();

    /** Takes the one for a place out, or else makes it. */
    public Buffer take(Stretch place, Function<Stretch, Buffer> make) {
        Buffer slice = kept.remove(place);
        return slice != null ? slice : make.apply(place);
    }

    public void keep(Stretch place, Buffer slice) {
        Buffer twice = kept.put(place, slice);
        if (twice != null) {
            twice.release();
        } else if (kept.size() > MOST) {
            requireNonNull(kept.remove(kept.keySet().iterator().next())).release();
        }
    }

    /** A segment's sub-buffers must go before it does. */
    public void releaseIn(Extent segment) {
        List<Stretch> inside = kept.keySet().stream()
                .filter(place -> place.offset() >= segment.offset() && place.offset() < segment.end())
                .toList();
        Buffer.releaseAll(inside.stream().map(kept::remove).toList());
    }
}
