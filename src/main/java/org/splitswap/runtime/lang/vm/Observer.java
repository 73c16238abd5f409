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
}
