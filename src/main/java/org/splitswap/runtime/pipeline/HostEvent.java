package org.splitswap.runtime.pipeline;

import java.util.Optional;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.Subject;

/** The thread that runs the host loop stops or goes on. */
public sealed interface HostEvent extends Event {
    /** What blocks the host. */
    enum Reason {
        /** {@code wait}. */
        EVENT,
        /** {@code finish}. */
        QUEUE,
        /** {@code wait_any}. */
        ANY_EVENT,
        /** {@code next_tick}. */
        TICK,
        /** It asks {@code done} over and over. */
        POLLING,
        /** So many commands are in flight that the driver takes no more. */
        DRIVER_FULL
    }

    /** The host blocks. {@code on} is the command that it waits for, if it waits for just one. */
    record Blocks(Reason reason, Optional<Subject> on) implements HostEvent {}

    /** The host goes on after being blocked for {@code nanos}, because {@code by} has ended or the clock has ticked. */
    record Resumes(Reason reason, Optional<Subject> by, long nanos) implements HostEvent {}

    /** {@code host} returns, with so many commands still to end. */
    record Returns(int inFlight) implements HostEvent {}

    /**
     * Nothing more can happen. The host, or else a command of a host that has returned, waits for a tick of a scenario
     * with no interval, or in the end for a frame to leave the screen that no other frame will replace.
     *
     * @param on the command that is waited for directly
     * @param onScreen the frame that keeps the screen
     */
    record Deadlocks(Reason reason, Optional<Subject> on, Optional<Presented> onScreen) implements HostEvent {}
}
