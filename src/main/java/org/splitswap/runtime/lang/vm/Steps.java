package org.splitswap.runtime.lang.vm;

import java.util.List;
import org.splitswap.runtime.lang.token.Place;

/** How much more work may be done. A step is about the time of one instruction in one lane; a wide warp's instruction
 * takes several, and so does an access that is checked. The warps of a launch share one count. */
public final class Steps {
    /** Clearing or copying this many bytes takes about as long as an instruction. */
    private static final int BYTES_PER_STEP = 64;

    long left;
    private long allowed;
    private long granted;

    public Steps(long steps) {
        allow(steps);
    }

    public void allow(long steps) {
        granted += steps - left;
        left = steps;
        allowed = steps;
    }

    public void charge(long steps) {
        left -= Math.min(steps, Math.max(0, left));
    }

    void chargeBytes(long bytes) {
        charge(bytes / BYTES_PER_STEP);
    }

    /** All the steps so far. */
    public long taken() {
        return granted - left;
    }

    /**
     * Blames the innermost running loop that has taken a fair share of the steps, and far more than it ever needed to
     * end. An inner loop that keeps ending is not why an outer one goes on, and an outer loop cannot get on while an
     * inner one hangs.
     *
     * @param frames the outermost first
     */
    LaneFault ranOut(List<Frame> frames, Place current, int lane) {
        Place blamed = null;
        boolean hangs = false;
        for (Frame frame : frames) {
            for (int loop = 0; loop < frame.loopStarts.length; loop++) {
                long run = taken() - frame.loopStarts[loop];
                boolean guilty = run > allowed / 16 && run / 2 > frame.longestRuns[loop];
                if (frame.loopStarts[loop] != Frame.NOT_RUNNING && (blamed == null || guilty)) {
                    blamed = frame.routine.loops.get(loop);
                    hangs |= run > allowed / 2;
                }
            }
        }
        return new LaneFault(
                hangs ? LaneFault.Kind.ENDLESS : LaneFault.Kind.OUT_OF_STEPS,
                lane,
                blamed == null ? current : blamed,
                blamed == null
                        ? "the program does not end within its limit of steps"
                        : "this loop does not end within the limit of steps; check that its condition can become false");
    }
}
