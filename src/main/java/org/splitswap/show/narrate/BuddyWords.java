package org.splitswap.show.narrate;

import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.Stretch;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.show.narrate.pool.FailureSentences;
import org.splitswap.show.narrate.pool.Notation;
import org.splitswap.show.narrate.pool.PoolWords;
import org.splitswap.show.narrate.pool.Step;

/** The buddy allocator's words. */
record BuddyWords(BuddyState pool) implements PoolWords {
    @Override
    public String opening() {
        return new PoolSentences(pool).opening();
    }

    @Override
    public String sentence(PoolEvent event, Run run, int step) {
        return new PoolSentences(pool).of(event);
    }

    @Override
    public String caption(Run run, Step step) {
        return new PoolCaption(run, step).text();
    }

    @Override
    public String whyNoFit(String name, NoFit noFit) {
        Notation notation = Notation.of(pool.layout());
        if (noFit.reason() == NoFit.Reason.ROUNDING
                && pool.layout().conventions().header() > 0) {
            return "%s asks for %s, but with its header and rounding it needs %s, and the pool has only %s free."
                    .formatted(
                            name,
                            notation.size(noFit.requested()),
                            notation.aBlock(noFit.blockSize()),
                            notation.size(noFit.free()));
        }
        if (noFit.reason() != NoFit.Reason.SCATTERED) {
            return FailureSentences.reason(name, noFit, pool.layout());
        }
        Stretch longest = pool.longestFreeStretch();
        String block = notation.sized(noFit.blockSize());
        return longest.size() < noFit.blockSize()
                ? "%s is free, enough for %s's %s block, but it is scattered: the largest free block is %s."
                        .formatted(notation.size(noFit.free()), name, block, notation.size(noFit.largestFree()))
                : "%s is free and contiguous, from %s to %s, but it is not one aligned block: %s's %s block must start at a multiple of %s%s."
                        .formatted(
                                notation.size(longest.size()),
                                notation.address(longest.offset()),
                                notation.address(longest.end()),
                                name,
                                block,
                                notation.size(noFit.blockSize()),
                                pool.layout().conventions().base() == 0 ? "" : " from the pool's start");
    }
}
