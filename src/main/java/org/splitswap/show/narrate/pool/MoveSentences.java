package org.splitswap.show.narrate.pool;

import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.PoolEvent;

/** Sentences for blocks that change their size or their place. */
public final class MoveSentences {
    private MoveSentences() {}

    public static String resize(PoolEvent.Resize resize, Notation notation) {
        Block block = resize.block();
        long before = resize.before().size();
        String asks = "%s now asks for %s".formatted(block.name(), notation.size(block.requested()));
        if (block.size() == before) {
            return "%s, which rounds to the %s block that it already has, so nothing moves."
                    .formatted(asks, notation.sized(before));
        }
        return block.size() > before
                ? "%s. The memory after it is free, so it grows in place from %s to %s, and nothing is copied."
                        .formatted(asks, notation.size(before), notation.size(block.size()))
                : "%s, so it shrinks in place from %s to %s. It keeps the lower part, so nothing is copied, and %s is free again."
                        .formatted(
                                asks,
                                notation.size(before),
                                notation.size(block.size()),
                                notation.size(before - block.size()));
    }

    public static String defrag(PoolEvent.Defrag plan, Notation notation) {
        String why =
                switch (plan.trigger()) {
                    case BY_HAND -> "Defragmenting is asked for";
                    case THRESHOLD ->
                        "The share recoverable by compaction is %s, past the threshold"
                                .formatted(Counts.percent(plan.fragmentation()));
                    case SCATTERED -> "Enough is free, but not as one block, so the pool defragments";
                };
        if (plan.gains()) {
            return "%s: %s, copying %s, will grow the largest free block from %s to %s. Allocation pauses until then."
                    .formatted(
                            why,
                            Counts.of(plan.moves(), "move"),
                            notation.size(plan.bytes()),
                            notation.size(plan.largestBefore()),
                            notation.size(plan.largestAfter()));
        }
        return why + ", but nothing moves: "
                + (plan.fragmentation() == 0
                        ? plan.largestBefore() == 0
                                ? "nothing is free."
                                : "the largest free block is already as large as it can be."
                        : "blocks that cannot move are in the way, so no plan enlarges the largest free block of %s."
                                .formatted(notation.size(plan.largestBefore())));
    }

    /** What a plan did, after the word "defragmenting". */
    public static String gain(PoolEvent.Defrag plan, Notation notation) {
        return "copies %s in %s, and the largest free block grows from %s to %s"
                .formatted(
                        notation.size(plan.bytes()),
                        Counts.of(plan.moves(), "move"),
                        notation.size(plan.largestBefore()),
                        notation.size(plan.largestAfter()));
    }

    public static String moved(PoolEvent.Moved moved, Notation notation) {
        long vacated = Math.min(
                moved.from().size(),
                Math.abs(moved.from().offset() - moved.extent().offset()));
        return "%s's bytes have been copied, so it moves from %s to %s and leaves %s free. Its owner holds a handle, not an address, and notices nothing."
                .formatted(
                        moved.block().name(),
                        notation.address(moved.from().offset()),
                        notation.address(moved.extent().offset()),
                        notation.size(vacated));
    }

    public static String copy(TaskEvent event, Copier.Copy copy, Notation notation) {
        String what = "%s's %s from %s to %s"
                .formatted(
                        copy.name(),
                        notation.size(copy.bytes()),
                        notation.address(copy.from()),
                        notation.address(copy.to()));
        if (event instanceof TaskEvent.Submit) {
            String why = isBuddy(notation)
                    ? copy.defragmenting()
                            ? "that helps to empty the buddy of a free block"
                            : "this pool never grows a block in place"
                    : copy.defragmenting()
                            ? "sliding it down gathers the free memory"
                            : "it cannot have its new size where it is";
            return "The host queues a copy of %s, because %s.".formatted(what, why);
        }
        if (event instanceof TaskEvent.Start) {
            return "The device starts to copy %s. %s"
                    .formatted(
                            what,
                            Math.abs(copy.from() - copy.to()) < copy.bytes()
                                    ? "The two places overlap, so each byte must be read before it is overwritten."
                                    : "The two places do not overlap, so it needs no scratch space.");
        }
        return event instanceof TaskEvent.Finish finish
                ? "The copy of %s ends after %s, so the old place can be given up."
                        .formatted(copy.name(), Times.format(finish.nanos()))
                : "Stall: the copy lane stands idle, because the host has yet to submit the next move.";
    }

    private static boolean isBuddy(Notation notation) {
        return notation.layout().allocator() == AllocatorKind.BUDDY;
    }
}
