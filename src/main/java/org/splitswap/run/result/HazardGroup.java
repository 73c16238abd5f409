package org.splitswap.run.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.runtime.pipeline.Hazard;

/**
 * The hazards of one kind between the same lines: one mistake, which a loop makes over and over.
 *
 * @param firstEvent the index of {@code first} in the trace
 * @param buffers in the order in which they first occur
 */
public record HazardGroup(Hazard first, int firstEvent, int count, List<String> buffers) {
    private record Key(Hazard.Kind kind, List<Integer> lines) {}

    /** In the order of their first hazards. */
    public static List<HazardGroup> of(Run run) {
        Map<Key, HazardGroup> groups = new LinkedHashMap<>();
        for (int index = 0; index < run.trace().size(); index++) {
            if (run.trace().get(index).event() instanceof Hazard hazard) {
                groups.merge(
                        new Key(hazard.kind(), hazard.lines()),
                        new HazardGroup(hazard, index, 1, List.of(hazard.buffer())),
                        HazardGroup::plus);
            }
        }
        return List.copyOf(groups.values());
    }

    /** Every hazard of a run, in order. */
    public static List<Hazard> all(Run run) {
        return IntStream.range(0, run.trace().size())
                .mapToObj(index -> run.trace().get(index).event())
                .filter(Hazard.class::isInstance)
                .map(Hazard.class::cast)
                .toList();
    }

    private HazardGroup plus(HazardGroup later) {
        return new HazardGroup(
                first,
                firstEvent,
                count + later.count,
                buffers.containsAll(later.buffers)
                        ? buffers
                        : Stream.concat(buffers.stream(), later.buffers.stream())
                                .distinct()
                                .toList());
    }
}
