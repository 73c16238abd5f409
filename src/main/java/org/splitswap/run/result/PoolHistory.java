package org.splitswap.run.result;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.memory.PoolView;

/**
 * The pool's statistics at the end of each step that changed it.
 *
 * @param samples starts with the empty pool. In a long run each stands for several steps, and is the worst of them.
 * @param peakRequested the most bytes that were asked for and granted at once. A block that grows counts once.
 * @param peakAllocated the most bytes in blocks at once. A block that grows has its old place and its new one.
 * @param peakReserved the most bytes in segments at once
 */
public record PoolHistory(
        List<Sample> samples, long peakRequested, long peakAllocated, long peakReserved, Demand demand) {
    /** More than a chart has pixels. */
    private static final int MOST_SAMPLES = 2000;

    /** The pool's statistics at the end of a step. It keeps no state, since thousands of those would fill the heap. */
    public record Sample(
            int step,
            long allocated,
            long free,
            long largestFree,
            long rounding,
            double fragmentation,
            double commonFragmentation) {
        public static Sample of(int step, PoolView pool) {
            return new Sample(
                    step,
                    pool.allocatedBytes(),
                    pool.freeBytes(),
                    pool.largestFree(),
                    pool.roundingBytes(),
                    pool.fragmentation(),
                    pool.commonFragmentation());
        }
    }

    static PoolHistory of(Trace<RunState> trace) {
        PoolView previous = trace.stateAt(Trace.START).pool();
        List<Sample> samples = new ArrayList<>(List.of(Sample.of(0, previous)));
        int stepsPerSample = trace.stepAt(trace.last()) / MOST_SAMPLES + 1;

        int cursor = 0;
        long peakRequested = previous.requestedBytes();
        long peakAllocated = previous.allocatedBytes();
        long peakReserved = previous.reservedBytes();
        Demand.Tally demand = new Demand.Tally();
        for (Trace.Replayed<RunState> replayed : trace.replay()) {
            int step = replayed.entry().step();
            PoolView pool = replayed.after().pool();
            boolean endsStep = cursor == trace.last() || trace.stepAt(cursor + 1) != step;
            peakAllocated = Math.max(peakAllocated, pool.allocatedBytes());
            peakRequested = Math.max(peakRequested, endsStep ? pool.requestedBytes() : 0);
            peakReserved = Math.max(peakReserved, pool.reservedBytes());
            demand.add(replayed.entry(), pool, endsStep);
            if (endsStep && !pool.equals(previous)) {
                Sample last = samples.get(samples.size() - 1);
                if (last.step() == 0
                        || last.step() / stepsPerSample != step / stepsPerSample
                        || cursor == trace.last()) {
                    samples.add(Sample.of(step, pool));
                } else if (pool.largestFree() < last.largestFree()) {
                    samples.set(samples.size() - 1, Sample.of(step, pool));
                }
                previous = pool;
            }
            cursor++;
        }
        return new PoolHistory(List.copyOf(samples), peakRequested, peakAllocated, peakReserved, demand.total());
    }
}
