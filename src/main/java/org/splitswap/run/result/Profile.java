package org.splitswap.run.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.splitswap.base.trace.Span;
import org.splitswap.runtime.exec.Wait;

/**
 * The statistics by which runs are compared.
 *
 * @param busy each lane's working share of the time: of the period in a pipeline, else of the whole run
 * @param peakBytes the most that was allocated from the pool at once
 */
public record Profile(Map<String, Double> busy, long peakBytes, String bottleneck) {
    /** A lane that works this much of the time sets the pace. Below it, the lanes are mostly waiting for something else. */
    private static final double SATURATED = 0.9;

    public static Profile of(Run run) {
        Optional<FrameStats> stats = run.timeline().stats().filter(frames -> frames.periodNanos() > 0);
        Map<String, Double> busy = new LinkedHashMap<>();
        for (Timeline.LaneSpans lane : run.timeline().lanes()) {
            double share = stats.isPresent() && lane.stage().isPresent()
                    ? (double) stats.get().stages().nanos(lane.stage().get())
                            / stats.get().periodNanos()
                    : lane.work().spans().stream().mapToDouble(Span::nanos).sum()
                            / Math.max(1, run.timeline().endNanos());
            busy.put(lane.name(), Math.min(1, share));
        }
        return new Profile(Collections.unmodifiableMap(busy), run.history().peakAllocated(), bottleneck(run, busy));
    }

    private static String bottleneck(Run run, Map<String, Double> busy) {
        return busy.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(lane -> lane.getValue() >= SATURATED)
                .map(Map.Entry::getKey)
                .orElseGet(() -> costliestWait(run));
    }

    /** In a pipeline only the first lane's waits count: all the others follow from them. */
    private static String costliestWait(Run run) {
        Map<Wait.Cause, Long> waits = run.timeline().lanes().stream()
                .limit(run.ring().isPresent() ? 1 : Long.MAX_VALUE)
                .flatMap(lane -> lane.stalls().spans().stream())
                .collect(Collectors.groupingBy(
                        stall -> stall.what().waited().cause(), TreeMap::new, Collectors.summingLong(Span::nanos)));
        return waits.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(wait -> switch (wait.getKey()) {
                    case BUFFER_SET -> "too few sets";
                    case WRONG_SET -> "waiting on the wrong set";
                    case TICK -> "the interval";
                    case MEMORY -> "memory";
                    case HOST -> "the host";
                    case DEPENDENCY, BUSY_LANE -> "dependencies";
                })
                .orElse("none");
    }
}
