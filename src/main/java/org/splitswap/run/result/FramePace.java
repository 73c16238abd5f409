package org.splitswap.run.result;

import java.util.Optional;
import org.splitswap.base.Limits;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.SteadyState;

/**
 * A pipeline's period and latency, and how far they can be trusted. A short run ends while its ring is still filling, so its
 * own frames give the figures of start-up.
 *
 * @param seen the frames that were drawn
 * @param steady what they settle into, if that is known: for the plain ring on the model by working it out, and otherwise by
 *     seeing it
 */
public record FramePace(FrameStats seen, Phase phase, Optional<SteadyState> steady) {
    /** Figures that agree this closely are written the same, or one last digit apart. */
    private static final double TOLERANCE = 0.002;

    /** In half of so many frames, even the most sets that a run can have are taken three times over. */
    private static final int LONG_RUN_FRAMES = 6 * Limits.SETS;

    /** What the frames that were drawn show. */
    public enum Phase {
        STEADY,
        /** The run ended before it settled. */
        START_UP,
        /** Frames come faster than they leave, so it could never settle. */
        FLOOD
    }

    /** Empty unless a frame was drawn. */
    public static Optional<FramePace> of(Run run) {
        return run.timeline()
                .stats()
                .map(seen -> of(run.ring().orElseThrow(), seen, run.device().isMeasured()));
    }

    private static FramePace of(RingSettings ring, FrameStats seen, boolean measured) {
        if (ring.floods(seen.stages())) {
            return new FramePace(seen, Phase.FLOOD, Optional.empty());
        }
        SteadyState own = new SteadyState(seen.periodNanos(), seen.latencyNanos());
        if (!measured && !ring.isPlainRing()) {
            boolean settled = seen.repeats() || seen.count() >= LONG_RUN_FRAMES;
            return settled
                    ? new FramePace(seen, Phase.STEADY, Optional.of(own))
                    : new FramePace(seen, Phase.START_UP, Optional.empty());
        }
        if (measured) { // Frames of the ring's first turn find every set free, which later ones do not.
            boolean filled = seen.count() > 1 && seen.firstFrame() >= ring.sets();
            return filled
                    ? new FramePace(seen, Phase.STEADY, Optional.of(own))
                    : new FramePace(seen, Phase.START_UP, Optional.empty());
        }
        SteadyState steady = SteadyState.of(ring, seen.stages()).orElseThrow();
        boolean settled = seen.count() > 1
                && agree(own.periodNanos(), steady.periodNanos())
                && agree(own.latencyNanos(), steady.latencyNanos());
        return settled
                ? new FramePace(seen, Phase.STEADY, Optional.of(own))
                : new FramePace(seen, Phase.START_UP, Optional.of(steady));
    }

    /** One frame has no gap after it, and so no period. */
    public boolean hasPeriod() {
        return seen.count() > 1;
    }

    /** The steady period where that is known, and otherwise the one that was seen. */
    public long periodNanos() {
        return steady.map(SteadyState::periodNanos).orElse(seen.periodNanos());
    }

    /** The same for the latency. */
    public long latencyNanos() {
        return steady.map(SteadyState::latencyNanos).orElse(seen.latencyNanos());
    }

    /** What must follow a figure that was seen, so that nobody takes it for the steady one. */
    public String caveat() {
        return switch (phase) {
            case STEADY -> "";
            case START_UP -> " (start-up)";
            case FLOOD -> " (never steady)";
        };
    }

    private static boolean agree(long one, long other) {
        return Math.abs(one - other) <= Math.max(1, TOLERANCE * other);
    }
}
