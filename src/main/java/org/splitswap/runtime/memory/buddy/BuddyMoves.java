package org.splitswap.runtime.memory.buddy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.DefragPlan;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Move;
import org.splitswap.runtime.memory.PoolEvent;

/**
 * How a buddy pool gathers its free memory.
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
 */
final class BuddyMoves {
    private BuddyMoves() {}

    /** Takes time for its moves, and none for the blocks that stay. {@code held} has the offsets of those that are held. */
    static DefragPlan plan(BuddyState start, NavigableSet<Long> held) {

        List<Move> moves = new ArrayList<>();
        BuddyState state = start;
        for (long size = start.layout().minBlock(); size < start.layout().maxBlock(); size *= 2) {
            for (Subtree source : sources(state, size, held)) {
                Extent buddy = source.extent().buddy();
                Optional<Extent> target = state.tree().free(size, 2).stream()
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
    static BuddyState carryOut(Move move, BuddyState before, Consumer<PoolEvent> events) {
        BuddyState state = before;
        for (Extent around = state.subtreeAt(move.to()).extent();
                !around.equals(move.to());
                around = around.halfAt(move.to().offset())) {
            state = emit(
                    new BuddyEvent.Split(
                            around, move.block().name(), move.to().size(), BuddyEvent.SplitReason.MAKING_ROOM),
                    state,
                    events);
        }
        state = emit(
                new PoolEvent.Moved(move.block().at(move.to()), move.block().extent()), state, events);
        for (Extent left = move.block().extent();
                state.roots().isBlock(left.parent())
                        && state.subtreeAt(left.buddy()).isFree();
                left = left.parent()) {
            state = emit(new BuddyEvent.Merge(left.parent()), state, events);
        }
        return state;
    }

    /** The buddies that could be emptied: the fewest block bytes first, and the highest on ties. A root has none. */
    private static List<Subtree> sources(BuddyState state, long size, NavigableSet<Long> held) {
        return state.tree()
                .halfFreePairs(size)
                .filter(pair -> state.roots().isBlock(pair.extent()))
                .flatMap(pair -> pair.halves().stream())
                .filter(half -> !half.isFree()
                        && held.subSet(half.extent().offset(), half.extent().end())
                                .isEmpty())
                .sorted(Comparator.comparingLong(Subtree::freeBytes)
                        .thenComparingLong(buddy -> buddy.extent().offset())
                        .reversed())
                .toList();
    }

    private static BuddyState emit(PoolEvent event, BuddyState state, Consumer<PoolEvent> events) {
        events.accept(event);
        return state.apply(event);
    }
}
