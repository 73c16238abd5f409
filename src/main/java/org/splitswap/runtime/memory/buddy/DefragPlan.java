package org.splitswap.runtime.memory.buddy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Move;

/**
 * Moves that gather a pool's free memory, to be copied and committed one by one, in order.
 *
 * <p>Each block size is dealt with in turn, smallest first. While two blocks of that size are free, and the buddy of one
 * has nothing held in it, that buddy's contents move into the other, and the emptied pair merges.
 *
 * <pre>
 *   | A |   | B |   |    becomes    | A | B |       |
 * </pre>
 *
 * <p>This needs no scratch space. With nothing held it leaves at most one free block of each size, which is 0%
 * fragmentation. It does not promise the fewest moves, and a small block may move more than once.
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

    /** Takes time for its moves, and none for the blocks that stay. {@code held} has the offsets of those that are held. */
    static DefragPlan of(PoolState start, NavigableSet<Long> held) {
        List<Move> moves = new ArrayList<>();
        PoolState state = start;
        for (long size = start.layout().minBlock(); size < start.layout().maxBlock(); size *= 2) {
            for (Subtree source : sources(state, size, held)) {
                Extent buddy = source.extent().buddy();
                Optional<Extent> target = state.freeList(size, 2).stream()
                        .filter(free -> !free.equals(buddy))
                        .findFirst();
                // Its own free buddy may have been filled since the sources were listed.
                if (target.isPresent() && state.subtreeAt(buddy).isFree()) {
                    long shift = target.get().offset() - source.extent().offset();
                    for (Block block : source.blocks()) {
                        Move move = new Move(block, new Extent(block.offset() + shift, block.size()));
                        moves.add(move);
                        state = carryOut(move, state, event -> {});
                    }
                }
            }
        }
        return new DefragPlan(List.copyOf(moves), start.largestFree(), state.largestFree());
    }

    /** The splits that make room, the move itself, and the merges that follow it. Returns the state after them. */
    static PoolState carryOut(Move move, PoolState before, Consumer<PoolEvent> events) {
        PoolState state = before;
        for (Extent around = state.subtreeAt(move.to()).extent();
                !around.equals(move.to());
                around = around.halfAt(move.to().offset())) {
            state = emit(
                    new PoolEvent.Split(
                            around, move.block().name(), move.to().size(), PoolEvent.SplitReason.MAKING_ROOM),
                    state,
                    events);
        }
        state = emit(
                new PoolEvent.Moved(move.block().at(move.to()), move.block().extent()), state, events);
        for (Extent left = move.block().extent();
                state.layout().isBlock(left.parent())
                        && state.subtreeAt(left.buddy()).isFree();
                left = left.parent()) {
            state = emit(new PoolEvent.Merge(left.parent()), state, events);
        }
        return state;
    }

    /** The buddies that could be emptied: the fewest block bytes first, and the highest on ties. A root has none. */
    private static List<Subtree> sources(PoolState state, long size, NavigableSet<Long> held) {
        return state.tree()
                .halfFreePairs(size)
                .filter(pair -> state.layout().isBlock(pair.extent()))
                .flatMap(pair -> pair.halves().stream())
                .filter(half -> !half.isFree()
                        && held.subSet(half.extent().offset(), half.extent().end())
                                .isEmpty())
                .sorted(Comparator.comparingLong(Subtree::freeBytes)
                        .thenComparingLong(buddy -> buddy.extent().offset())
                        .reversed())
                .toList();
    }

    private static PoolState emit(PoolEvent event, PoolState state, Consumer<PoolEvent> events) {
        events.accept(event);
        return state.apply(event);
    }
}
