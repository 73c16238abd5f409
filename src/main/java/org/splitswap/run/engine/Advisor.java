package org.splitswap.run.engine;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.PoolLine;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.pools.Allocators;

/**
 * Works out what would have cured each out-of-memory.
 *
 * <p>No formula gives that: a pool of another size has other roots, so every earlier block may lie elsewhere, and a
 * larger pool can even fail where a smaller one did not. So this replays the operations in each pool that might do.
 */
final class Advisor {
    /** How many operations a run may replay in all, which takes about a second. Later failures get no advice. */
    private static final long BUDGET_OPERATIONS = 300_000;

    /** After this many pool sizes, the search goes on in doubling strides and no longer claims the smallest. */
    private static final int SIZES_TRIED_IN_TURN = 256;

    /** TLSF's blocks are multiples of this. */
    private static final long TLSF_STRIDE = 8;

    /** PyTorch's segments are multiples of this. */
    private static final long PYTORCH_STRIDE = 2 * Sizes.M;

    private final PoolSpec spec;
    private final PoolLayout layout;
    private long budget = BUDGET_OPERATIONS;

    private Advisor(PoolSpec spec, PoolLayout layout) {
        this.spec = spec;
        this.layout = layout;
    }

    /** The run, with advice for each step that ran out of memory. */
    static Run advise(Run run) {
        Scenario scenario = run.scenario();
        Trace<RunState> trace = run.trace();
        Map<Integer, NoFit> failures = new LinkedHashMap<>();
        IntStream.range(0, trace.size()).mapToObj(trace::get).forEach(entry -> {
            // A flood fills every pool, so a larger one is no cure.
            if (entry.event() instanceof PoolEvent.OutOfMemory failure && !run.floodsAt(entry.step())) {
                failures.put(entry.step(), failure.noFit());
            }
        });
        if (failures.isEmpty()) {
            return run.withAdvice(Map.of());
        }
        List<PoolLine> lines = PoolLine.of(scenario, trace);
        List<Operation> operations = lines.stream().map(PoolLine::operation).toList();
        BitSet failed = failedLines(lines, failures.keySet());
        Advisor advisor = new Advisor(scenario.pool(), run.layout());
        OtherRules rules = new OtherRules(run, operations, withoutRetried(failed, lines, trace));
        Map<Integer, Advice> advice = new HashMap<>();
        failed.stream().forEach(line -> {
            int step = lines.get(line).step();
            Advice sizes = advisor.budget <= 0
                            || !run.layout().conventions().holes().isEmpty()
                    ? Advice.NONE
                    : advisor.cure(
                            operations.subList(0, line + 1),
                            requireNonNull(failures.get(step)),
                            trace.stateAt(trace.endOfStep(step - 1)).pool().allocatedBytes());
            Advice whole = rules.addTo(sizes, line);
            if (!whole.equals(Advice.NONE)) {
                advice.put(step, whole);
            }
        });
        return run.withAdvice(advice);
    }

    /** Where a step makes several requests, it is the last that failed. */
    private static BitSet failedLines(List<PoolLine> lines, Set<Integer> failedSteps) {
        BitSet failed = new BitSet();
        for (int line = 0; line < lines.size(); line++) {
            PoolLine here = lines.get(line);
            failed.set(
                    line,
                    here.operation().requested().isPresent()
                            && failedSteps.contains(here.step())
                            && (line + 1 == lines.size()
                                    || lines.get(line + 1).step() != here.step()
                                    || lines.get(line + 1)
                                            .operation()
                                            .requested()
                                            .isEmpty()));
        }
        return failed;
    }

    /** A pool that defragments and then serves a request needs no other allocator for it. */
    private static BitSet withoutRetried(BitSet failed, List<PoolLine> lines, Trace<RunState> trace) {
        BitSet unserved = new BitSet();
        failed.stream().forEach(line -> {
            int last = trace.endOfStep(lines.get(line).step());
            while (!(trace.get(last).event() instanceof PoolEvent.OutOfMemory
                    || trace.get(last).event() instanceof PoolEvent.Allocate)) {
                last--;
            }
            unserved.set(line, trace.get(last).event() instanceof PoolEvent.OutOfMemory);
        });
        return unserved;
    }

    private Advice cure(List<Operation> history, NoFit noFit, long inUse) {
        AllocatorKind allocator = layout.allocator();
        OptionalLong minBlock = LongStream.iterate(
                        allocator == AllocatorKind.BUDDY ? layout.minBlock() / 2 : 0,
                        size -> size >= 1,
                        size -> size / 2)
                .filter(size -> fits(history, layout.size(), size, layout.maxBlock()))
                .findFirst();
        long segment = Sizes.ceilPowerOfTwo(noFit.blockSize());
        boolean aboveLimit = segment > spec.maxBlock().orElse(Long.MAX_VALUE);
        if (aboveLimit && fits(history, layout.size(), layout.minBlock(), segment)) {
            return new Advice(OptionalLong.empty(), false, minBlock, OptionalLong.of(segment), false);
        }
        long maxBlock = aboveLimit ? segment : spec.maxBlock().orElse(Limits.POOL_BYTES);
        long stride = stride(history);
        // Spare bytes at the end of the last hole can decide which hole these choose, and so every byte counts.
        boolean missesNone = stride == 1 || !allocator.isFit() || allocator == AllocatorKind.FIRST_FIT;
        boolean mayGrowInPlace = allocator != AllocatorKind.BUDDY
                && history.get(history.size() - 1) instanceof Operation.Request request
                && request.verb() == Operation.Verb.REALLOC;
        long size =
                PoolLayout.roundUp(Math.max(mayGrowInPlace ? 0 : inUse + noFit.blockSize(), layout.size() + 1), stride);
        for (int tried = 0; size <= Limits.POOL_BYTES && budget > 0; tried++) {
            if (fits(history, size, layout.minBlock(), maxBlock)) {
                boolean overshoots = tried > SIZES_TRIED_IN_TURN && allocator != AllocatorKind.BUDDY;
                return new Advice(
                        OptionalLong.of(overshoots ? narrowed(history, size, stride, maxBlock) : size),
                        missesNone && tried <= SIZES_TRIED_IN_TURN,
                        minBlock,
                        aboveLimit ? OptionalLong.of(maxBlock) : OptionalLong.empty(),
                        aboveLimit);
            }
            stride *= tried < SIZES_TRIED_IN_TURN ? 1 : 2;
            size += stride - size % stride;
        }
        return new Advice(OptionalLong.empty(), false, minBlock, OptionalLong.empty(), false);
    }

    /** Goes back by halves of the last stride for as long as that matters to two digits. */
    private long narrowed(List<Operation> history, long enough, long stride, long maxBlock) {
        long size = enough;
        for (long back = stride / 2; back > size / 256; back /= 2) {
            size -= size - back > layout.size() && fits(history, size - back, layout.minBlock(), maxBlock) ? back : 0;
        }
        return size;
    }

    /** Memory beyond a multiple of this is of no use to any of these requests. */
    private long stride(List<Operation> history) {
        LongStream blocks = history.stream()
                .flatMapToLong(operation -> operation.requested().stream())
                .map(Allocators.start(layout)::blockSizeFor);
        return switch (layout.allocator()) {
            case BUDDY, FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT, ARENA ->
                blocks.reduce(0, Advisor::greatestCommonDivisor);
            case SLAB -> layout.minBlock();
            case TLSF -> TLSF_STRIDE;
            case PYTORCH -> PYTORCH_STRIDE;
        };
    }

    private static long greatestCommonDivisor(long a, long b) {
        return b == 0 ? a : greatestCommonDivisor(b, a % b);
    }

    /** Whether the last operation gets its memory in such a pool. */
    private boolean fits(List<Operation> history, long size, long minBlock, long maxBlock) {
        Progress.stopIfCancelled();
        budget -= history.size();
        if (budget <= 0 || size / maxBlock >= Limits.ROOTS) {
            return false;
        }
        Script script = Script.dryRun(layout.withSizes(size, minBlock, maxBlock), spec.autoDefrag());
        boolean succeeded = false;
        try {
            for (Operation operation : history) {
                succeeded = script.perform(operation);
            }
        } catch (BadInputException e) {
            return false; // that pool comes to a limit
        }
        return succeeded;
    }
}
