package org.splitswap.run.engine;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Progress;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.run.scenario.Script;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.PoolLayout;

/**
 * Which failed requests the same memory would have served under other rules: another allocator's, or with coalescing. A
 * pool that makes room by refusing an earlier request is no cure, so each is followed only until it does that.
 */
final class OtherRules {
    /** Each allocator replays at most so many operations, which takes them a few tenths of a second in all. */
    private static final int MOST_OPERATIONS = 20_000;

    private final List<Operation> operations;
    private final BitSet failed;
    private final Map<AllocatorKind, BitSet> served = new EnumMap<>(AllocatorKind.class);
    private final BitSet servedByCoalescing;

    /** {@code failed} has the indices of the operations that ran out of memory. */
    OtherRules(Run run, List<Operation> operations, BitSet failed) {
        this.operations = operations.subList(0, failed.previousSetBit(MOST_OPERATIONS - 1) + 1);
        this.failed = failed;
        PoolLayout layout = run.layout();
        PoolSpec spec = run.scenario().pool().withSize(OptionalLong.of(layout.size()));
        for (AllocatorKind other : AllocatorKind.values()) {
            // Given holes are the fits' alone, and without them it would not be the same memory.
            if (other != layout.allocator()
                    && (other.isFit() || layout.conventions().holes().isEmpty())) {
                served.put(other, replay(spec.withAllocator(other), run));
            }
        }
        servedByCoalescing = layout.conventions().coalesce() ? new BitSet() : replay(spec.coalescing(), run);
    }

    Advice addTo(Advice advice, int operation) {
        return advice.withRules(
                servedByCoalescing.get(operation),
                served.keySet().stream()
                        .filter(other -> requireNonNull(served.get(other)).get(operation))
                        .toList());
    }

    private BitSet replay(PoolSpec spec, Run run) {
        BitSet met = new BitSet();
        try {
            long alignment = run.scenario().isPoolOnly() || spec.allocator() == AllocatorKind.BUDDY
                    ? 1
                    : run.device().alignmentBytes();
            Script script = Script.dryRun(
                    spec.layout(LongStream.empty(), run.device().maxBufferBytes(), alignment), spec.autoDefrag());
            for (int index = 0; index < operations.size(); index++) {
                Progress.stopIfCancelled();
                met.set(index, script.perform(operations.get(index)));
                if (!met.get(index) && !failed.get(index)) {
                    break;
                }
            }
        } catch (BadInputException e) {
            return met; // there can be no such pool, or it has come to a limit
        }
        return met;
    }
}
