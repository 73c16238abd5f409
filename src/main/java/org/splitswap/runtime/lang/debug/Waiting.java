package org.splitswap.runtime.lang.debug;

/**
 * Lanes that do not run, and why.
 *
 * @param line that of the statement which the reason names, or 0
 * @param lanes a bit for each lane
 */
public record Waiting(Reason reason, int line, long lanes) {
    /** Why a lane does not run. */
    public enum Reason {
        /** The condition was false for it, and the others run the branch. */
        CONDITION_FALSE,
        /** It has run its side of the branch, and the others run the {@code else}. */
        BRANCH_DONE,
        /** It has left the loop, by its test or by {@code break}. */
        LEFT_LOOP,
        /** It met {@code continue}, and waits for the loop's next round. */
        CONTINUED,
        /** Its case of the switch comes later. */
        LATER_CASE,
        /** It has left the switch, or has no case in it. */
        LEFT_SWITCH,
        /** It has returned from the function that the others are still in. */
        RETURNED,
        /** It has returned from the kernel. */
        FINISHED,
        AT_BARRIER,
        /** The work-group is too small to give it a work-item. */
        PAST_END
    }
}
