package org.splitswap.pipeline;

import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.base.Times;

/**
 * How the frame ring runs.
 *
 * @param budgetNanos the longest gap between frames that counts as on time
 * @param stageTimes fixed times for the model, in place of its cost table
 */
public record RingSettings(int sets, int frames, boolean pan, long budgetNanos, Optional<StageTimes> stageTimes) {
    public static final RingSettings DEFAULT = new RingSettings(2, 12, true, 16 * Times.MILLISECOND, Optional.empty());

    /** A copy with some changes. */
    public RingSettings with(Consumer<Draft> changes) {
        Draft draft = new Draft(this);
        changes.accept(draft);
        return new RingSettings(draft.sets, draft.frames, draft.pan, draft.budgetNanos, draft.stageTimes);
    }

    /** Settings that are being changed. */
    public static final class Draft {
        public int sets;
        public int frames;
        public boolean pan;
        public long budgetNanos;
        public Optional<StageTimes> stageTimes;

        private Draft(RingSettings from) {
            sets = from.sets;
            frames = from.frames;
            pan = from.pan;
            budgetNanos = from.budgetNanos;
            stageTimes = from.stageTimes;
        }
    }
}
