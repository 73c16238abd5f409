package org.splitswap.show.narrate;

import static org.splitswap.base.Sizes.exact;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.splitswap.base.Counts;
import org.splitswap.base.Phrases;
import org.splitswap.base.Sizes;
import org.splitswap.run.result.Advice;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;
import org.splitswap.show.narrate.pool.CommonSentences;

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
                + cures(
                        AllocatorWords.of(pool).cures(failure.name(), failure.noFit()),
                        failure.noFit(),
                        advice,
                        pool.layout())
                + (moreToCome ? " The pipeline may need more for its later buffers." : "");
    }

    /** A sentence about the cures, after a space, or nothing if there is nothing to say. */
    static String cures(NoFit noFit, Advice advice, PoolLayout layout) {
        return cures(List.of(), noFit, advice, layout);
    }

    private static String cures(List<String> allocatorsOwn, NoFit noFit, Advice advice, PoolLayout layout) {
        List<String> cures = new ArrayList<>(allocatorsOwn);
        if (noFit.defragmentingHelps()) {
            cures.add("defragmenting");
        }
        if (advice.coalescing()) {
            cures.add("merging (coalescing) free neighbours");
        }
        advice.poolSize()
                .ifPresent(size -> cures.add((layout.allocator() == AllocatorKind.PYTORCH ? "a card of " : "a pool of ")
                        + amount(size, layout)
                        + (advice.alsoMaxBlock()
                                ? " with a max-block of "
                                        + exact(advice.maxBlock().orElseThrow())
                                : "")
                        + (advice.isSmallest() ? " (the smallest that does)" : "")));
        if (!advice.alsoMaxBlock()) {
            advice.maxBlock().ifPresent(size -> cures.add("a max-block of " + exact(size)));
        }
        advice.minBlock().ifPresent(size -> cures.add("a min-block of " + exact(size)));
        boolean stuck = noFit.reason() == NoFit.Reason.SCATTERED
                && !noFit.defragmentingHelps()
                && layout.allocator() == AllocatorKind.BUDDY;
        if (cures.isEmpty()) {
            return (stuck ? " Defragmenting would not help, because blocks that cannot move are in the way." : "")
                    + otherAllocators(advice.allocators());
        }
        return (stuck ? " Blocks that cannot move rule out defragmenting; what" : " What") + " would help: "
                + String.join(", or ", cures) + "." + otherAllocators(advice.allocators());
    }

    /** Never rounded, so that it can be typed as it stands. */
    private static String amount(long bytes, PoolLayout layout) {
        OptionalLong page = layout.conventions().page();
        if (page.isPresent() && bytes % page.getAsLong() == 0) {
            return Counts.of(bytes / page.getAsLong(), "page");
        }
        return exact(bytes) + (bytes % (Sizes.K / 4) == 0 && bytes >= Sizes.K ? "" : " bytes");
    }

    private static String otherAllocators(List<AllocatorKind> allocators) {
        return allocators.isEmpty()
                ? ""
                : " %s would have served it."
                        .formatted(Phrases.capitalised(Phrases.some(
                                allocators.stream().map(CommonSentences::name).toList())));
    }
}
