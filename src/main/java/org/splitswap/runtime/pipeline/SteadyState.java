package org.splitswap.runtime.pipeline;

import java.util.Optional;
import org.splitswap.base.Limits;

/**
 * The pace that the {@linkplain RingSettings#isPlainRing plain ring} settles into, if its frames go on for ever and nothing
 * but their stages takes time. It holds only because a frame keeps a whole set through all four stages: a loop that reuses
 * each buffer as soon as its reader is done can reach the longest stage with the same sets.
 *
 * <p>The period is the longest of three bounds: the longest stage, the sum of the stages shared among the sets, and the
 * tick. A frame waits on its way only where the first of these decides and the longest stage is not the upload. Frames then
 * queue before that stage until every set is taken, so each holds its set for a whole turn of the ring.
 *
 * <p>A loop that drops frames has no such formula, since a set that comes free stands empty until the next tick. Its frames
 * are counted out instead.
 */
public record SteadyState(long periodNanos, long latencyNanos) {
    /** Every pattern of up to 12 frames fits this a whole number of times, and longer ones are off by under 0.1%. */
    private static final int FRAMES_AVERAGED = 55_440;

    /** Empty for a loop that floods, which has no steady state. */
    public static Optional<SteadyState> of(RingSettings ring, StageTimes stages) {
        if (ring.floods(stages)) {
            return Optional.empty();
        }
        int sets =
                switch (ring.fault()) {
                    case WAIT_ON_BACK -> 1;
                    case NO_BACKPRESSURE -> Limits.SETS;
                    default -> ring.sets();
                };
        long tick = ring.tickNanos(stages).orElse(0);
        long longest = stages.nanos(stages.longest());
        if (tick >= longest && tick * sets >= stages.sum()) {
            return Optional.of(new SteadyState(tick, stages.sum()));
        }
        if (tick > 0 && ring.dropsFrames()) {
            return Optional.of(dropping(stages, sets, tick));
        }
        return Optional.of(new SteadyState(
                stages.periodNanos(sets),
                stages.upload() == longest ? stages.sum() : Math.max(stages.sum(), sets * longest)));
    }

    /** Each frame starts at the first tick that finds its set free. The first half of the frames is start-up. */
    private static SteadyState dropping(StageTimes stages, int sets, long tick) {
        long[] setFree = new long[sets];
        long[] laneFree = new long[Stage.values().length];
        long asked = -tick;
        long halfway = 0;
        long drawn = 0;
        long latencies = 0;
        for (int frame = 0; frame < 2 * FRAMES_AVERAGED; frame++) {
            asked = Math.max(asked + tick, setFree[frame % sets] + Math.floorMod(-setFree[frame % sets], tick));
            long start = Math.max(asked, laneFree[0]);
            drawn = start;
            for (Stage stage : Stage.values()) {
                drawn = Math.max(drawn, laneFree[stage.ordinal()]) + stages.nanos(stage);
                laneFree[stage.ordinal()] = drawn;
            }
            setFree[frame % sets] = drawn;
            halfway = frame < FRAMES_AVERAGED ? drawn : halfway;
            latencies += frame < FRAMES_AVERAGED ? 0 : drawn - start;
        }
        return new SteadyState((drawn - halfway) / FRAMES_AVERAGED, latencies / FRAMES_AVERAGED);
    }
}
