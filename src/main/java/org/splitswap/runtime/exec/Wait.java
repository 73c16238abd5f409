package org.splitswap.runtime.exec;

import java.util.Optional;

/**
 * What a task had to wait for.
 *
 * @param on the task that ended the wait, if one did
 */
public record Wait(Cause cause, Optional<Subject> on) {
    public static final Wait HOST = new Wait(Cause.HOST, Optional.empty());

    /** The reasons to wait. */
    public enum Cause {
        /** It needed another task's result. */
        DEPENDENCY,
        /** Its lane was running something else. As the cause of a stall: it needs a lane of the other kind. */
        BUSY_LANE,
        /** The pool had no block for it, or its reserved block was in use. */
        MEMORY,
        /** Every buffer set was in use. */
        BUFFER_SET,
        /** A set was free, but the loop was waiting for another. */
        WRONG_SET,
        /** The clock had yet to ask for it. */
        TICK,
        /** Nothing held it up but the host, which had yet to submit it. */
        HOST,
        /** A command of another stage was ahead of it in its queue. */
        QUEUE,
        /** The one copy engine had a transfer in the other direction to finish first. */
        ENGINE,
        /** The host was blocked until another command ended, and issued this one only then. */
        HOST_WAIT,
        /** The screen had yet to let go of a frame. */
        DISPLAY
    }
}
