package org.splitswap.runtime.memory;

import java.util.List;

/**
 * Moves that gather a pool's free memory, to be copied and committed one by one, in order.
 *
 * @param largestAfter the largest free block once every move is committed
 */
public record DefragPlan(List<Move> moves, long largestBefore, long largestAfter) {
    /** Whether the plan enlarges the largest free block. One that does not is dropped. */
    public boolean gains() {
        return largestAfter > largestBefore;
    }

    public long bytes() {
        return moves.stream().mapToLong(move -> move.block().requested()).sum();
    }
}
