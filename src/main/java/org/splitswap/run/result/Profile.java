package org.splitswap.run.result;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.splitswap.base.trace.Span;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;

/**
 * The statistics by which runs are compared.
 *
 * @param busy the share of the whole run for which each lane works
 * @param peakBytes the most that was allocated from the pool at once
 */
public record Profile(Map<String, Double> busy, long peakBytes, String bottleneck) {
    /** A lane that works this much of the time sets the pace. Below it, the lanes are mostly waiting for something else. */
    private static final double SATURATED = 0.9;

    public static Profile of(Run run) {
        Map<String, Double> busy = new LinkedHashMap<>();
        long endNanos = run.timeline().endNanos();
        run.timeline()
                .lanes()
                .forEach(lane ->
                        busy.put(lane.name(), (double) lane.work().busyNanosBy(endNanos) / Math.max(1, endNanos)));
        String bottleneck = Pace.of(run)
                .filter(Pace::hasPeriod)
                .map(pace -> ofPipeline(run, pace))
                .orElseGet(() -> busiestLane(busy).orElseGet(() -> costliestWait(run)));
        return new Profile(Collections.unmodifiableMap(busy), run.history().peakAllocated(), bottleneck);
    }

    /** A pipeline is judged by its period, since every lane also idles while the ring fills and drains. */
    private static String ofPipeline(Run run, Pace pace) {
        RingSettings ring = run.ring().orElseThrow();
        StageTimes stages = pace.seen().stages();
        if (pace.periodNanos() == 0) {
            return "none";
        }
        if (stages.nanos(stages.longest()) >= SATURATED * pace.periodNanos()) {
            return stages.longest().lane();
        }
        if (run.timeline().skipped() == 0 && ring.tickNanos(stages).orElse(0) >= SATURATED * pace.periodNanos()) {
            return waitingFor(Wait.Cause.TICK);
        }
        if (run.device().isMeasured() && run.timeline().skipped() == 0) {
            return costliestWait(run);
        }
        return waitingFor(
                ring.fault() == Fault.WAIT_ON_BACK && ring.sets() > 1 ? Wait.Cause.WRONG_SET : Wait.Cause.BUFFER_SET);
    }

    private static Optional<String> busiestLane(Map<String, Double> busy) {
        return busy.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(lane -> lane.getValue() >= SATURATED)
                .map(Map.Entry::getKey);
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
                .map(wait -> waitingFor(wait.getKey()))
                .orElse("none");
    }

    private static String waitingFor(Wait.Cause cause) {
        return switch (cause) {
            case BUFFER_SET -> "too few sets";
            case WRONG_SET -> "waiting on the wrong set";
            case TICK -> "the interval";
            case MEMORY -> "memory";
            case HOST -> "the host";
            case DEPENDENCY -> "dependencies";
            case BUSY_LANE -> "too few lanes of one kind";
        };
    }
}
