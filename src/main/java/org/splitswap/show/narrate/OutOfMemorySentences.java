package org.splitswap.show.narrate;

import static org.splitswap.base.Sizes.exact;
import static org.splitswap.base.Sizes.format;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Advice;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.buddy.PoolLayout;

/** Why a request did not fit, and what would have helped. */
public final class OutOfMemorySentences {
    private OutOfMemorySentences() {}

    public static String reason(String name, NoFit noFit, PoolLayout layout) {
        String requested = format(noFit.requested());
        String block = format(noFit.blockSize());
        String free = format(noFit.free());
        return switch (noFit.reason()) {
            case ABOVE_MAX_BLOCK ->
                "%s needs %s, and even when this pool is empty its largest is %s."
                        .formatted(name, Sizes.aBlock(noFit.blockSize()), format(layout.maxBlock()));
            case TOO_LITTLE_FREE -> "%s asks for %s and only %s is free.".formatted(name, requested, free);
            case ROUNDING ->
                "%s is free, enough for %s's %s, but rounding makes it %s."
                        .formatted(free, name, requested, Sizes.aBlock(noFit.blockSize()));
            case SCATTERED ->
                "%s is free, enough for %s's %s block, but it is scattered: the largest free block is %s."
                        .formatted(free, name, block, format(noFit.largestFree()));
        };
    }

    /** The cures that were found, each after a space. */
    static String cures(NoFit noFit, Advice advice) {
        List<String> cures = new ArrayList<>();
        if (noFit.defragmentingHelps()) {
            cures.add("defragmenting");
        }
        advice.poolSize()
                .ifPresent(size -> cures.add("a pool of " + exact(size)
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
        return (stuck ? " Held blocks keep it so." : "")
                + (cures.isEmpty() ? "" : " What would help: " + String.join(", or ", cures) + ".");
    }
}
