package org.splitswap.runtime.pipeline;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.splitswap.base.Times;

/**
 * How a pipeline runs.
 *
 * @param frames how many are asked for, including any that are skipped
 * @param budgetNanos the longest gap between frames that counts as on time
 * @param intervalNanos the tick on which frames are asked for; without one, as soon as a set is free
 * @param readback false if a kernel draws the picture, and only that comes back
 * @param stageTimes fixed times for the model, in place of its cost table
 * @param program the host loop, in place of the one that the other settings choose
 * @param chunks the parts in which the usual loop sends a frame
 * @param copyEngines on the model; with 1, uploads and readbacks share an engine
 */
public record RingSettings(
        int sets,
        int frames,
        boolean pan,
        long budgetNanos,
        OptionalLong intervalNanos,
        WhenBusy whenBusy,
        boolean pinned,
        boolean readback,
        Buffers buffers,
        Fault fault,
        Optional<StageTimes> stageTimes,
        Optional<LoopSource> program,
        int chunks,
        Upload upload,
        int copyEngines,
        Optional<DisplaySettings> display) {
    public static final RingSettings DEFAULT = new RingSettings(
            2,
            12,
            true,
            16 * Times.MILLISECOND,
            OptionalLong.empty(),
            WhenBusy.WAIT,
            true,
            true,
            Buffers.POOL,
            Fault.NONE,
            Optional.empty(),
            Optional.empty(),
            1,
            Upload.EVERY_FRAME,
            2,
            Optional.empty());

    /** How often the points go to the device. */
    public enum Upload {
        EVERY_FRAME,
        ONCE
    }

    /** What becomes of a frame whose tick finds no free set. */
    public enum WhenBusy {
        WAIT,
        SKIP
    }

    /** Where a set's blocks come from, and when. */
    public enum Buffers {
        POOL,
        POOL_PER_FRAME,
        DRIVER_PER_FRAME
    }

    /**
     * Whether each frame goes whole through all four stages, each on an engine of its own, and keeps one set from its
     * upload to its render. Only such a loop has a formula for its period.
     */
    public boolean isPlainRing() {
        return program.isEmpty()
                && chunks == 1
                && upload == Upload.EVERY_FRAME
                && copyEngines == 2
                && display.isEmpty();
    }

    /** The buffers as the fault leaves them. */
    public Buffers actualBuffers() {
        return fault == Fault.NO_BACKPRESSURE ? Buffers.POOL_PER_FRAME : buffers;
    }

    /** The times that the model must take. A fault has the textbook's unless it is told otherwise. */
    public Optional<StageTimes> modelTimes() {
        return stageTimes.isPresent() || fault == Fault.NONE ? stageTimes : Optional.of(StageTimes.TEXTBOOK);
    }

    /** The tick, given how long the stages take. Two faults need one, and bring their own. */
    public OptionalLong tickNanos(StageTimes stages) {
        if (intervalNanos.isPresent()) {
            return intervalNanos;
        }
        return switch (fault) {
            case DOUBLE_MAP -> OptionalLong.of(Math.max(1, stages.periodNanos(sets) * 9 / 10));
            case NO_BACKPRESSURE -> OptionalLong.of(Math.max(1, stages.nanos(stages.longest()) / 2));
            default -> OptionalLong.empty();
        };
    }

    /** Whether a frame whose tick finds no free set is left out. */
    public boolean dropsFrames() {
        return whenBusy == WhenBusy.SKIP || fault == Fault.DOUBLE_MAP || fault == Fault.NO_BACKPRESSURE;
    }

    /** Whether frames keep taking new buffers faster than the longest stage lets them finish. */
    public boolean floods(StageTimes stages) {
        return fault == Fault.NO_BACKPRESSURE && tickNanos(stages).orElseThrow() < stages.nanos(stages.longest());
    }

    /** A copy with some changes. */
    public RingSettings with(Consumer<Draft> changes) {
        Draft draft = new Draft(this);
        changes.accept(draft);
        return new RingSettings(
                draft.sets,
                draft.frames,
                draft.pan,
                draft.budgetNanos,
                draft.intervalNanos,
                draft.whenBusy,
                draft.pinned,
                draft.readback,
                draft.buffers,
                draft.fault,
                draft.stageTimes,
                draft.program,
                draft.chunks,
                draft.upload,
                draft.copyEngines,
                draft.display);
    }

    /** Settings that are being changed. */
    public static final class Draft {
        public int sets;
        public int frames;
        public boolean pan;
        public long budgetNanos;
        public OptionalLong intervalNanos;
        public WhenBusy whenBusy;
        public boolean pinned;
        public boolean readback;
        public Buffers buffers;
        public Fault fault;
        public Optional<StageTimes> stageTimes;
        public Optional<LoopSource> program;
        public int chunks;
        public Upload upload;
        public int copyEngines;
        public Optional<DisplaySettings> display;

        private Draft(RingSettings from) {
            sets = from.sets;
            frames = from.frames;
            pan = from.pan;
            budgetNanos = from.budgetNanos;
            intervalNanos = from.intervalNanos;
            whenBusy = from.whenBusy;
            pinned = from.pinned;
            readback = from.readback;
            buffers = from.buffers;
            fault = from.fault;
            stageTimes = from.stageTimes;
            program = from.program;
            chunks = from.chunks;
            upload = from.upload;
            copyEngines = from.copyEngines;
            display = from.display;
        }
    }
}
