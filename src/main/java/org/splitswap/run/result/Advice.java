package org.splitswap.run.result;

import java.util.List;
import java.util.OptionalLong;
import org.splitswap.runtime.memory.AllocatorKind;

/**
 * Other pools in which a failed request succeeds. Each was found by replaying the operations up to that request.
 *
 * @param isSmallest whether every smaller pool was tried too
 * @param alsoMaxBlock whether that pool only helps with {@code maxBlock} as well
 * @param coalescing whether it succeeds where free neighbours join, in a pool where they do not
 * @param allocators those that, with as much memory, serve it and every earlier request that was served
 */
public record Advice(
        OptionalLong poolSize,
        boolean isSmallest,
        OptionalLong minBlock,
        OptionalLong maxBlock,
        boolean alsoMaxBlock,
        boolean coalescing,
        List<AllocatorKind> allocators) {
    public static final Advice NONE =
            new Advice(OptionalLong.empty(), false, OptionalLong.empty(), OptionalLong.empty(), false);

    /** Advice on sizes alone. */
    public Advice(
            OptionalLong poolSize,
            boolean isSmallest,
            OptionalLong minBlock,
            OptionalLong maxBlock,
            boolean alsoMaxBlock) {
        this(poolSize, isSmallest, minBlock, maxBlock, alsoMaxBlock, false, List.of());
    }

    public Advice withRules(boolean newCoalescing, List<AllocatorKind> newAllocators) {
        return new Advice(poolSize, isSmallest, minBlock, maxBlock, alsoMaxBlock, newCoalescing, newAllocators);
    }
}
