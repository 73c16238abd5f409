package org.splitswap.run.result;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Event;
import org.splitswap.base.trace.Trace;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.slab.SlabState;

/**
 * The pool's statistics at the end of each step that changed it.
 *
 * @param samples starts with the empty pool. In a long run each stands for several steps, and is one that failed, or else the fullest.
 * @param peakRequested the most bytes that were asked for and granted at once. A block that grows counts once.
 * @param peakAllocated the most bytes in blocks at once. A block that grows has its old place and its new one.
 * @param peakReserved the most bytes in segments at once
 */
public record PoolHistory(
        List<Sample> samples, long peakRequested, long peakAllocated, long peakReserved, Demand demand) {
    /** More than a chart has pixels. */
    private static final int MOST_SAMPLES = 2000;

    /** The pool's statistics at the end of a step. It keeps no state, since thousands of those would fill the heap.
     *
     * @param taken what a cache has taken from the level below it: PyTorch's segments, or the slab allocator's pages
     */
    public record Sample(
            int step,
            long allocated,
            long free,
            long taken,
            long largestFree,
            long rounding,
            double fragmentation,
            double commonFragmentation) {
        public static Sample of(int step, PoolView pool) {
            return new Sample(
                    step,
                    pool.allocatedBytes(),
                    pool.freeBytes(),
                    pool instanceof SlabState slabs ? slabs.pages().allocatedBytes() : pool.reservedBytes(),
                    pool.largestFree(),
                    pool.roundingBytes(),
                    pool.fragmentation(),
                    pool.commonFragmentation());
        }
    }

    /** It counts bytes from the events, and so needs the state only at the samples. */
    static PoolHistory of(Trace<RunState> trace) {
        PoolView start = trace.stateAt(Trace.START).pool();
        long requested = start.requestedBytes();
        long allocated = start.allocatedBytes();
        long peakRequested = requested;
        long peakAllocated = allocated;
        Demand.Tally demand = new Demand.Tally();
        Sampler sampler = new Sampler(trace);
        for (int cursor = 0; cursor < trace.size(); cursor++) {
            Entry entry = trace.get(cursor);
            boolean endsStep = cursor == trace.last() || trace.stepAt(cursor + 1) != entry.step();
            requested += growth(entry.event(), Block::requested);
            allocated += growth(entry.event(), Block::size);
            peakAllocated = Math.max(peakAllocated, allocated);
            peakRequested = Math.max(peakRequested, endsStep ? requested : 0);
            demand.add(entry, requested, endsStep);
            sampler.see(entry.event());
            if (endsStep) {
                sampler.endStep(cursor, allocated);
            }
        }
        return new PoolHistory(
                sampler.samples(),
                peakRequested,
                peakAllocated,
                trace.stateAt(trace.last()).pool().peakReserved(),
                demand.total());
    }

    private static long growth(Event event, ToLongFunction<Block> bytes) {
        if (event instanceof PoolEvent.Allocate allocate) {
            return bytes.applyAsLong(allocate.block());
        }
        if (event instanceof PoolEvent.Free free) {
            return -bytes.applyAsLong(free.block());
        }
        return event instanceof PoolEvent.Resize resize
                ? bytes.applyAsLong(resize.block()) - bytes.applyAsLong(resize.before())
                : 0;
    }

    /** Picks one step from each stretch of a run, and the last in which the pool did anything. */
    private static final class Sampler {
        private final Trace<RunState> trace;
        private final int stepsPerSample;
        private final NavigableSet<Integer> picked = new TreeSet<>();
        private int stretch = -1;
        private long mostWeight;
        private int latest = Trace.START;
        private boolean touched;
        private boolean failed;

        Sampler(Trace<RunState> trace) {
            this.trace = trace;
            stepsPerSample = trace.stepAt(trace.last()) / MOST_SAMPLES + 1;
        }

        void see(Event event) {
            touched |= event instanceof PoolEvent;
            failed |= event instanceof PoolEvent.OutOfMemory;
        }

        void endStep(int cursor, long allocated) {
            if (touched) {
                long weight = failed ? Long.MAX_VALUE : allocated;
                int own = trace.stepAt(cursor) / stepsPerSample;
                if (own != stretch || weight > mostWeight) {
                    if (own == stretch) {
                        picked.pollLast();
                    }
                    picked.add(cursor);
                    stretch = own;
                    mostWeight = weight;
                }
                latest = cursor;
            }
            touched = false;
            failed = false;
        }

        List<Sample> samples() {
            picked.add(latest);

            List<Sample> samples = new ArrayList<>(
                    List.of(Sample.of(0, trace.stateAt(Trace.START).pool())));
            for (int cursor : picked) {
                PoolView pool = trace.stateAt(cursor).pool();
                Sample previous = samples.get(samples.size() - 1);
                if (!Sample.of(previous.step(), pool).equals(previous)) {
                    samples.add(Sample.of(trace.stepAt(cursor), pool));
                }
            }
            return List.copyOf(samples);
        }
    }
}
