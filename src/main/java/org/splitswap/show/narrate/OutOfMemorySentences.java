package org.splitswap.show.narrate;

import static org.splitswap.base.Sizes.exact;
import static org.splitswap.base.Sizes.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.splitswap.base.Counts;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Advice;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.Stretch;
import org.splitswap.runtime.memory.buddy.BuddyState;

/** Why a request did not fit, and what would have helped. */
public final class OutOfMemorySentences {
    private OutOfMemorySentences() {}

    /** One sentence, given the pool as it was when the request failed. */
    public static String reason(String name, NoFit noFit, PoolView pool) {
        String free = format(noFit.free());
        return switch (noFit.reason()) {
            case ABOVE_MAX_BLOCK ->
                "%s needs %s, and even when this pool is empty its largest is %s."
                        .formatted(
                                name,
                                Sizes.aBlock(noFit.blockSize()),
                                format(pool.layout().maxBlock()));
            case TOO_LITTLE_FREE -> tooLittle(name, noFit);
            case NO_SEGMENT -> "No cached block fits %s, and the card has no room for a segment.".formatted(name);
            case ROUNDING ->
                "%s is free, enough for %s's %s, but rounding makes it %s."
                        .formatted(free, name, format(noFit.requested()), Sizes.aBlock(noFit.blockSize()));
            case SCATTERED -> notOneBlock(name, noFit, ((BuddyState) pool).longestFreeStretch());
        };
    }

    private static String tooLittle(String name, NoFit noFit) {
        boolean lookAlike = format(noFit.requested()).equals(format(noFit.free()));
        LongFunction<String> size = bytes -> lookAlike ? Counts.format(bytes) + " B" : format(bytes);
        return "%s asks for %s and %s is free."
                .formatted(
                        name,
                        size.apply(noFit.requested()),
                        noFit.free() == 0 ? "nothing" : "only " + size.apply(noFit.free()));
    }

    private static String notOneBlock(String name, NoFit noFit, Stretch longest) {
        String block = format(noFit.blockSize());
        return longest.size() < noFit.blockSize()
                ? "%s is free, enough for %s's %s block, but it is scattered: the largest free block is %s."
                        .formatted(format(noFit.free()), name, block, format(noFit.largestFree()))
                : "%s is free and contiguous, from %s to %s, but it is not one aligned block: %s's %s block must start at a multiple of %s."
                        .formatted(
                                format(longest.size()),
                                Sizes.exact(longest.offset()),
                                Sizes.exact(longest.end()),
                                name,
                                block,
                                block);
    }

    /** A sentence about the cures, after a space, or nothing if there is nothing to say. */
    static String cures(NoFit noFit, Advice advice) {
        List<String> cures = new ArrayList<>();
        if (noFit.defragmentingHelps()) {
            cures.add("defragmenting");
        }
        advice.poolSize()
                .ifPresent(size -> cures.add(
                        "a pool of " + exact(size) + (size % (Sizes.K / 4) == 0 && size >= Sizes.K ? "" : " bytes")
                                + (advice.alsoMaxBlock()
                                        ? " with a max-block of "
                                                + exact(advice.maxBlock().orElseThrow())
                                        : "")
                                + (advice.isSmallest() ? " (the smallest that does)" : "")));
        if (!advice.alsoMaxBlock()) {
            advice.maxBlock().ifPresent(size -> cures.add("a max-block of " + exact(size)));
        }
        advice.minBlock().ifPresent(size -> cures.add("a min-block of " + exact(size)));
        boolean stuck = noFit.reason() == NoFit.Reason.SCATTERED && !noFit.defragmentingHelps();
        if (cures.isEmpty()) {
            return stuck ? " Defragmenting would not help, because blocks that cannot move are in the way." : "";
        }
        return (stuck ? " Blocks that cannot move rule out defragmenting; what" : " What") + " would help: "
                + String.join(", or ", cures) + ".";
    }
}
