package org.splitswap.pipeline;

import org.splitswap.trace.Event;

/** A buffer set changes hands. */
public sealed interface FrameEvent extends Event {
    int frame();

    int set();

    /** A frame's upload starts, which makes its set a back set. */
    record TakeSet(int frame, int set) implements FrameEvent {}

    /** A set becomes the front in place of the one before it. With one set there is nothing to swap. */
    record Swap(int frame, int set) implements FrameEvent {}

    /** The host takes a set's staging for reading. Nothing may write the set until it is unmapped. */
    record MapStaging(int frame, int set) implements FrameEvent {}

    /** The render is over, and the set is free. */
    record UnmapStaging(int frame, int set) implements FrameEvent {}
}
