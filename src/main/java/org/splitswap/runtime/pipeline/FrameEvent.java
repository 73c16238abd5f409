package org.splitswap.runtime.pipeline;

import org.splitswap.base.trace.Event;

/** Something happens to a frame and its buffer set. */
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

    /** An event that changes no set's role. */
    sealed interface Incident extends FrameEvent {}

    /** The clock asks for a frame; {@code set} is next in turn. */
    record Tick(int frame, int set) implements Incident {}

    /** A frame has taken buffers of its own. That, and giving the last ones back, cost the host so long. */
    record NewBuffers(int frame, int set, long nanos) implements Incident {}

    /** A frame is left out, because frame {@code holder} still has the set. */
    record Skip(int frame, int set, int holder) implements Incident {}

    /** A frame tried to reuse a set that frame {@code holder} still has, and is dropped. */
    record AlreadyMapped(int frame, int set, int holder) implements Incident {}

    /** Of the labels that were drawn, so many are not this frame's. */
    record TornFrame(int frame, int set, int wrong, int checked) implements Incident {}

    /** A click at (x, y) on cluster {@code right} was tested with another frame's pan, and picked another cluster. */
    record StalePick(int frame, int set, int panFrame, float x, float y, int right, int picked) implements Incident {}
}
