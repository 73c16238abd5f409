package org.splitswap.run.result;

import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.splitswap.base.Limits;

/**
 * A pattern that the gaps between frames repeat through the second half of a run.
 *
 * @param length in frames
 * @param end the first frame after it. The last few may come sooner, since no later frame competes with them.
 */
record Cycle(int length, int end) {
    /** Cutting a longer pattern short moves a mean by little. */
    private static final int LONGEST = 64;

    /** Refreshes are rounded to whole nanoseconds, so gaps that are meant to be equal can differ by this much. */
    private static final long ROUNDING_NANOS = 2;

    /**
     * The shortest that reaches furthest, and that another figure of each frame goes round too. {@code gap} is the time from
     * the frame before, so frame 0 has none.
     */
    static Optional<Cycle> of(int frames, IntToLongFunction gap, IntToLongFunction other) {
        int half = (frames + 1) / 2;
        for (int end = frames; end >= frames - Math.min(Limits.SETS, (frames - half) / 3); end--) {
            for (int length = 1; length <= Math.min(LONGEST, Math.min(end - half, half - 1)); length++) {
                Cycle cycle = new Cycle(length, end);
                if (cycle.holds(half, gap)
                        && cycle.holds(half, other)
                        && longest(end, frames, gap) <= longest(end - length, end, gap)) {
                    return Optional.of(cycle);
                }
            }
        }
        return Optional.empty();
    }

    /** The same for the gaps alone. */
    static Optional<Cycle> of(int frames, IntToLongFunction gap) {
        return of(frames, gap, frame -> 0);
    }

    /** Whether a figure is the same as one cycle earlier, from a frame on. */
    private boolean holds(int first, IntToLongFunction nanos) {
        return IntStream.range(first, end)
                .allMatch(frame ->
                        Math.abs(nanos.applyAsLong(frame) - nanos.applyAsLong(frame - length)) <= ROUNDING_NANOS);
    }

    private static long longest(int first, int end, IntToLongFunction gap) {
        return IntStream.range(first, end).mapToLong(gap).max().orElse(0);
    }
}
