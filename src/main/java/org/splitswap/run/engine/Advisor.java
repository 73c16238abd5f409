package org.splitswap.run.engine;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Limits;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.PoolLine;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.Script;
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
        List<PoolLine> lines = failures.isEmpty() ? List.of() : PoolLine.of(scenario, trace);
        List<Operation> operations = lines.stream().map(PoolLine::operation).toList();
        Advisor advisor =
                new Advisor(scenario.pool(), trace.stateAt(Trace.START).pool().layout());
        Map<Integer, Advice> advice = new HashMap<>();
        for (int line = 0; line < lines.size() && advisor.budget > 0; line++) {
            // Where a step makes several requests, it is the last that failed.
            boolean lastRequest = operations.get(line).requested().isPresent()
                    && (line + 1 == lines.size()
                            || lines.get(line + 1).step() != lines.get(line).step()
                            || operations.get(line + 1).requested().isEmpty());
            NoFit noFit = lastRequest ? failures.get(lines.get(line).step()) : null;
            if (noFit != null) {
                long inUse = trace.stateAt(trace.endOfStep(lines.get(line).step() - 1))
                        .pool()
                        .allocatedBytes();
                advice.put(lines.get(line).step(), advisor.cure(operations.subList(0, line + 1), noFit, inUse));
            }
        }
        return run.withAdvice(advice);
    }

    private Advice cure(List<Operation> history, NoFit noFit, long inUse) {
        OptionalLong minBlock = LongStream.iterate(layout.minBlock() / 2, size -> size >= 1, size -> size / 2)
                .filter(size -> fits(history, layout.size(), size, layout.maxBlock()))
                .findFirst();
        boolean aboveLimit = noFit.blockSize() > spec.maxBlock().orElse(Long.MAX_VALUE);
        if (aboveLimit && fits(history, layout.size(), layout.minBlock(), noFit.blockSize())) {
            return new Advice(OptionalLong.empty(), false, minBlock, OptionalLong.of(noFit.blockSize()), false);
        }
        long maxBlock = aboveLimit ? noFit.blockSize() : spec.maxBlock().orElse(Limits.POOL_BYTES);
        // Memory beyond a multiple of the smallest block is of no use to anyone.
        long stride = history.stream()
                .flatMapToLong(operation -> operation.requested().stream())
                .map(Allocators.start(layout)::blockSizeFor)
                .min()
                .orElseThrow();
        long size = Math.max(inUse + noFit.blockSize(), layout.size() + 1);
        size += Math.floorMod(-size, stride);
        for (int tried = 0; size <= Limits.POOL_BYTES && budget > 0; tried++) {
            if (fits(history, size, layout.minBlock(), maxBlock)) {
                return new Advice(
                        OptionalLong.of(size),
                        tried <= SIZES_TRIED_IN_TURN,
                        minBlock,
                        aboveLimit ? OptionalLong.of(maxBlock) : OptionalLong.empty(),
                        aboveLimit);
            }
            stride *= tried < SIZES_TRIED_IN_TURN ? 1 : 2;
            size += stride - size % stride;
        }
        return new Advice(OptionalLong.empty(), false, minBlock, OptionalLong.empty(), false);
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
        for (Operation operation : history) {
            try {
                succeeded = script.perform(operation);
            } catch (BadInputException e) {
                succeeded = true; // a second try for a name that, in this pool, has its block already
            }
        }
        return succeeded;
    }
}
