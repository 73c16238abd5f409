package org.splitswap.show.narrate;

import static org.splitswap.base.Sizes.exact;

import java.util.ArrayList;
import java.util.List;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolView;

/** Why a request did not fit, and what would have helped. */
public final class OutOfMemorySentences {
    private OutOfMemorySentences() {}

    /** One sentence, given the pool as it was when the request failed. */
    public static String reason(String name, NoFit noFit, PoolView pool) {
        return AllocatorWords.of(pool).whyNoFit(name, noFit);
    }

    /** All that there is to say about a failure in a step of a run. */
    static String of(PoolEvent.OutOfMemory failure, PoolView pool, Run run, int step) {
        String reason = "Out of memory: " + reason(failure.name(), failure.noFit(), pool);
        if (run.floodsAt(step)) {
            return reason + " Frames come faster than they leave, and nothing waits, so in time any pool would fill.";
        }
        Advice advice = run.advice().getOrDefault(step, Advice.NONE);
        boolean moreToCome = advice.poolSize().isPresent()
                && run.ring().isPresent()
                && step > run.scenario().steps().size();
        return reason
                + cures(failure.noFit(), advice)
                + (moreToCome ? " The pipeline may need more for its later buffers." : "");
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
