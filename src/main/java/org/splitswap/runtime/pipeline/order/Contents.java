package org.splitswap.runtime.pipeline.order;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.Part;

/** What each stretch of a buffer holds, if the commands take effect in the order of issue. */
final class Contents {
    /** What a stretch holds. */
    sealed interface Held {}

    /** Bytes that belong to no frame. */
    enum Plain implements Held {
        UNWRITTEN,
        WRITTEN
    }

    /** The labels that a compute made for a frame. */
    record Labels(int frame, Hazard.Use compute) implements Held {}

    /** By where each starts, as a share of the buffer. Equal fractions give equal doubles, since division rounds exactly. */
    private final NavigableMap<Double, Held> stretches = new TreeMap<>(Map.of(0.0, Plain.UNWRITTEN));

    Collection<Held> in(Part part) {
        return cutOut(part).values();
    }

    void fill(Part part, Held held) {
        cutOut(part).clear();
        stretches.put(start(part), held);
    }

    /** Unwritten bytes are a hazard where they are first read, and not again in each copy. */
    void copy(Part part, Contents from) {
        cutOut(part).clear();
        from.cutOut(part)
                .forEach((start, held) -> stretches.put(start, held == Plain.UNWRITTEN ? Plain.WRITTEN : held));
    }

    private SortedMap<Double, Held> cutOut(Part part) {
        double end = (part.index() + 1.0) / part.count();
        cutAt(start(part));
        cutAt(end);
        return stretches.subMap(start(part), end);
    }

    private void cutAt(double share) {
        stretches.put(share, requireNonNull(stretches.floorEntry(share)).getValue());
    }

    private static double start(Part part) {
        return (double) part.index() / part.count();
    }
}
