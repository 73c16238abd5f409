package org.splitswap.run.profile;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.splitswap.base.trace.Span;
import org.splitswap.run.result.FramePace;
import org.splitswap.run.result.GraphResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.Timeline;
import org.splitswap.runtime.exec.Subject;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;
import org.splitswap.runtime.sched.TaskRef;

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
        run.timeline().lanes().stream()
                .collect(Collectors.groupingBy(Timeline.LaneSpans::name, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, lanes) -> busy.put(name, (double) busyNanos(lanes) / Math.max(1, endNanos)));
        boolean plainRing = run.ring().filter(RingSettings::isPlainRing).isPresent();
        String bottleneck = FramePace.of(run)
                .filter(pace -> pace.hasPeriod() || !plainRing)
                .map(pace -> plainRing ? ofPipeline(run, pace) : LoopBottleneck.of(run, pace, SATURATED))
                .orElseGet(() -> busiestLane(busy)
                        .orElseGet(() -> run.tasks()
                                .map(tasks -> ofLastChain(run, tasks))
                                .orElse("none")));
        return new Profile(Collections.unmodifiableMap(busy), run.history().peakAllocated(), bottleneck);
    }

    /** On a real device a stage may run on several lanes at once. Such a time counts once. */
    private static long busyNanos(List<Timeline.LaneSpans> lanes) {
        long busy = 0;
        long reached = 0;
        for (Span<Subject> span : lanes.stream()
                .flatMap(lane -> lane.work().spans().stream())
                .sorted(Comparator.comparingLong(Span::startNanos))
                .toList()) {
            busy += Math.max(0, span.endNanos() - Math.max(reached, span.startNanos()));
            reached = Math.max(reached, span.endNanos());
        }
        return busy;
    }

    /** The plain ring is judged by its period, since every lane also idles while the ring fills and drains. */
    private static String ofPipeline(Run run, FramePace pace) {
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

    /** Only the upload lane's waits count: all the others follow from them. */
    private static String costliestWait(Run run) {
        return costliest(run.timeline().lanes().get(0).stalls().spans().stream()
                .collect(Collectors.groupingBy(
                        stall -> stall.what().waited().cause(), TreeMap::new, Collectors.summingLong(Span::nanos))));
    }

    /** Walks back from the task that ended last, through whatever each waited for last. Other waits cost the run nothing. */
    private static String ofLastChain(Run run, GraphResult tasks) {
        Map<Wait.Cause, Long> nanosByCause = new TreeMap<>();
        Optional<GraphResult.Try> link = IntStream.range(0, tasks.graph().size())
                .boxed()
                .flatMap(task -> tasks.lastTry(task).stream())
                .max(Comparator.comparingLong(one -> one.span().endNanos()));
        while (link.isPresent()
                && run.trace().get(link.get().span().startEvent()).event() instanceof TaskEvent.Start start) {
            Span<Subject> span = link.get().span();
            // A real host submits a task a moment after the lane that it waited for comes free.
            Wait waited = start.waited().on().isPresent()
                    ? start.waited()
                    : new Wait(
                            Wait.Cause.BUSY_LANE,
                            run.timeline()
                                    .lanes()
                                    .get(link.get().lane())
                                    .work()
                                    .lastEndedBy(span.startNanos() - 1)
                                    .map(Span::what));
            link = waited.on().stream()
                    .flatMap(on -> on instanceof TaskRef task
                                    && task.index() >= 0
                                    && task.index() < tasks.graph().size()
                            ? tasks.tries(task.index()).stream()
                            : Stream.empty())
                    .filter(one -> one.span().startEvent() < span.startEvent())
                    .reduce((earlier, later) -> later);
            if (waited.on().isPresent()) {
                nanosByCause.merge(
                        waited.cause(),
                        span.startNanos()
                                - link.map(one -> one.span().startNanos()).orElse(0L),
                        Long::sum);
            }
        }
        return costliest(nanosByCause);
    }

    private static String costliest(Map<Wait.Cause, Long> nanosByCause) {
        return nanosByCause.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(wait -> waitingFor(wait.getKey()))
                .orElse("none");
    }

    static String waitingFor(Wait.Cause cause) {
        return switch (cause) {
            case BUFFER_SET -> "too few sets";
            case WRONG_SET -> "waiting on the wrong set";
            case TICK -> "the interval";
            case MEMORY -> "memory";
            case HOST -> "the host";
            case QUEUE -> "sharing a queue";
            case ENGINE -> "the order of transfers";
            case HOST_WAIT -> "the host's waits";
            case DISPLAY -> "the display";
            case DEPENDENCY -> "dependencies";
            case BUSY_LANE -> "too few lanes";
        };
    }
}
