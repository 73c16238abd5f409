package org.splitswap.show.narrate;

import static org.splitswap.base.Sizes.exact;
import static org.splitswap.base.Sizes.format;

import org.splitswap.base.Counts;
import org.splitswap.base.Times;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.PoolEvent;

/** Sentences for blocks that change their size or their place. */
final class MoveSentences {
    private MoveSentences() {}

    static String resize(PoolEvent.Resize resize) {
        Block block = resize.block();
        String asks = "%s now asks for %s".formatted(block.name(), format(block.requested()));
        return block.size() == resize.before().size()
                ? "%s, which rounds to the %s block that it already has, so nothing moves."
                        .formatted(asks, format(block.size()))
                : "%s, so it shrinks in place from %s to %s. It keeps the lower part, so nothing is copied, and %s is free again."
                        .formatted(
                                asks,
                                format(resize.before().size()),
                                format(block.size()),
                                format(resize.before().size() - block.size()));
    }

    static String defrag(PoolEvent.Defrag plan) {
        String why =
                switch (plan.trigger()) {
                    case BY_HAND -> "Defragmenting is asked for";
                    case THRESHOLD ->
                        "Fragmentation is %s, past the threshold".formatted(Counts.percent(plan.fragmentation()));
                    case SCATTERED -> "Enough is free, but not as one block, so the pool defragments";
                };
        if (plan.gains()) {
            return "%s: %s, copying %s, will grow the largest free block from %s to %s. Allocation pauses until then."
                    .formatted(
                            why,
                            Counts.of(plan.moves(), "move"),
                            format(plan.bytes()),
                            format(plan.largestBefore()),
                            format(plan.largestAfter()));
        }
        return why + ", but nothing moves: "
                + (plan.fragmentation() == 0
                        ? plan.largestBefore() == 0
                                ? "nothing is free."
                                : "the largest free block is already as large as it can be."
                        : "blocks that cannot move are in the way, so no plan enlarges the largest free block of %s."
                                .formatted(format(plan.largestBefore())));
    }

    static String moved(PoolEvent.Moved moved) {
        return "%s's bytes have been copied, so it moves from %s to %s and leaves %s free. Its owner holds a handle, not an address, and notices nothing."
                .formatted(
                        moved.block().name(),
                        exact(moved.from().offset()),
                        exact(moved.extent().offset()),
                        format(moved.from().size()));
    }

    static String copy(TaskEvent event, Copier.Copy copy) {
        String what = "%s's %s from %s to %s"
                .formatted(copy.name(), format(copy.bytes()), exact(copy.from()), exact(copy.to()));
        if (event instanceof TaskEvent.Submit) {
            return "The host queues a copy of %s, because %s."
                    .formatted(
                            what,
                            copy.defragmenting()
                                    ? "that helps to empty the buddy of a free block"
                                    : "this pool never grows a block in place");
        }
        if (event instanceof TaskEvent.Start) {
            return "The device starts to copy %s. The two places do not overlap, so it needs no scratch space."
                    .formatted(what);
        }
        return event instanceof TaskEvent.Finish finish
                ? "The copy of %s ends after %s, so the old place can be given up."
                        .formatted(copy.name(), Times.format(finish.nanos()))
                : "Stall: the copy lane stands idle, because the host has yet to submit the next move.";
    }
}
