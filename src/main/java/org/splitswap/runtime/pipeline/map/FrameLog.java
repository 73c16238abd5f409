package org.splitswap.runtime.pipeline.map;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.cluster.Labeller;

/** The results of the frames that have been drawn, in bounded memory. Only the coordinator uses it. */
public final class FrameLog {
    /** Observed labels are kept up to this size. Other frames are recomputed when they are looked at. */
    private static final long OBSERVED_BYTES = 64 * Sizes.M;

    private final NavigableMap<Integer, FrameResult> results = new TreeMap<>();
    private final Deque<Integer> observedAndWhole = new ArrayDeque<>();
    private final long mostObserved;
    private final int mostFrames;
    private int observed;

    /** Past {@code mostFrames}, the oldest are forgotten. */
    public FrameLog(Sample sample, int mostFrames) {
        mostObserved = OBSERVED_BYTES / ((long) sample.size() * Labeller.LABEL_BYTES);
        this.mostFrames = mostFrames;
    }

    /** When room runs out, the labels of the oldest whole frame go first, so that torn frames stay. */
    public void add(FrameResult result, boolean torn) {
        if (observed == mostObserved && observedAndWhole.isEmpty()) {
            results.put(result.frame(), result.unobserved());
            return;
        }
        if (observed == mostObserved) {
            results.computeIfPresent(observedAndWhole.remove(), (frame, old) -> old.unobserved());
            observed--;
        }
        results.put(result.frame(), result);
        observed++;
        if (!torn) {
            observedAndWhole.add(result.frame());
        }
        if (results.size() > mostFrames) {
            forget(requireNonNull(results.pollFirstEntry()).getValue());
        }
    }

    /** A copy of the results from a frame on. */
    public SortedMap<Integer, FrameResult> from(int frame) {
        return new TreeMap<>(results.tailMap(frame, true));
    }

    private void forget(FrameResult oldest) {
        if (oldest.observed().isPresent()) {
            observed--;
            observedAndWhole.removeFirstOccurrence(oldest.frame());
        }
    }
}
