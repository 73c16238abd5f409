package org.splitswap.narrate;

import java.util.List;
import org.splitswap.pipeline.FrameStage;
import org.splitswap.sched.Wait;

/** A stall's cause in a few words, for the timeline. */
public final class Stalls {
    private Stalls() {}

    /** Labels from the fullest to the shortest, for whichever fits. */
    public static List<String> labels(Wait waited, int sets) {
        String on = waited.on()
                .map(subject ->
                        subject instanceof FrameStage work ? work.stage().lane() : subject.name())
                .orElse("host");
        if (waited.cause() == Wait.Cause.MEMORY) {
            return List.of("waits for memory", "no memory");
        }
        return waited.cause() == Wait.Cause.BUFFER_SET
                ? List.of("waits: " + setsInUse(sets), "waits for a set", "no set")
                : List.of("waits for " + on, "waits");
    }

    static String setsInUse(int sets) {
        return sets == 1
                ? "the only set is in use"
                : sets == 2 ? "both sets are in use" : "all " + sets + " sets are in use";
    }
}
