package org.splitswap.runtime.lang.vm;

import org.splitswap.runtime.lang.token.Place;

/** Watches warps without changing what they do. Each call comes just before the thing that it reports. */
public interface Observer {
    Observer NONE = new Observer() {};

    /** What is done to memory. */
    enum Access {
        READ,
        WRITE,
        ATOMIC
    }

    /** The warp's active lanes start a statement, or test a loop's condition. */
    default void statement(Warp warp, Place place) {}

    /** Each active lane touches so many bytes at its pointer. The array is the warp's own, and must not be kept. */
    default void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {}

    /** The warp arrives at a barrier. */
    default void barrier(Warp warp, Place place, int fences) {}

    /** After {@link #access}: one lane puts up to 8 bytes at a pointer that is within global or local memory. */
    default void write(Warp warp, Place place, int lane, long pointer, int bytes, long bits) {}

    /** A work-group starts. Groups run one after another. */
    default void group(int group) {}

    /** All the warps of the group have arrived at a barrier, and go on. */
    default void barrierOpens(Place place) {}

    /**
     * One lane makes a mistake that need not end the run. Unless this throws, the warp goes on: the read or the division
     * gives 0, or the write is dropped.
     */
    default void fault(Warp warp, LaneFault fault) {
        throw fault;
    }
}
