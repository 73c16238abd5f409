package org.splitswap.show.narrate.pool;

import java.util.function.LongFunction;
import org.splitswap.base.Counts;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolLayout;

/** The reasons for a failure that mean the same under any allocator. */
public final class FailureSentences {
    private FailureSentences() {}

    /** For the four common reasons, where free memory lies in holes of any size. */
    public static String reason(String name, NoFit noFit, PoolLayout layout) {
        Notation notation = Notation.of(layout);
        String free = notation.size(noFit.free());
        if (noFit.reason() == NoFit.Reason.ABOVE_MAX_BLOCK) {
            return "%s needs %s, and even when this pool is empty its largest is %s."
                    .formatted(
                            name,
                            notation.aBlock(noFit.blockSize()),
                            notation.size(Math.min(layout.size(), layout.maxBlock())));
        }
        if (noFit.free() < noFit.requested()) {
            return tooLittle(name, noFit, notation);
        }
        return noFit.free() < noFit.blockSize()
                ? "%s is free, enough for %s's %s, but rounding makes it %s."
                        .formatted(free, name, notation.size(noFit.requested()), notation.aBlock(noFit.blockSize()))
                : "%s is free, enough for %s's %s, but the largest hole is %s: that is external fragmentation."
                        .formatted(free, name, notation.size(noFit.blockSize()), notation.size(noFit.largestFree()));
    }

    private static String tooLittle(String name, NoFit noFit, Notation notation) {
        boolean lookAlike = notation.size(noFit.requested()).equals(notation.size(noFit.free()));
        LongFunction<String> size = bytes -> lookAlike ? Counts.format(bytes) + " B" : notation.size(bytes);
        return "%s asks for %s and %s is free."
                .formatted(
                        name,
                        size.apply(noFit.requested()),
                        noFit.free() == 0 ? "nothing" : "only " + size.apply(noFit.free()));
    }
}
