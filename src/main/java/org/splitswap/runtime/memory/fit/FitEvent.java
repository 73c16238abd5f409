package org.splitswap.runtime.memory.fit;

import java.util.Optional;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.PoolEvent;

/** The decisions that only the fits make. */
public sealed interface FitEvent extends PoolEvent {
    /**
     * A request looks along the free list. Nothing changes, so the holes that it saw are those of the state.
     *
     * @param start the place in the list where it began, from 0. Past the end it goes on at the head.
     * @param searched how many holes it looked at
     * @param chosen empty if none is large enough
     */
    record HoleSearch(String name, long needs, int start, int searched, Optional<Extent> chosen) implements FitEvent {
        @Override
        public Optional<String> owner() {
            return Optional.of(name);
        }

        @Override
        public Optional<Extent> place() {
            return chosen;
        }
    }

    /** A new hole looks at what lies on either side of it, to see whether it can merge. */
    record NeighbourTest(Extent extent, Neighbour below, Neighbour above) implements FitEvent, PoolEvent.OnExtent {
        public boolean merges() {
            return below == Neighbour.FREE || above == Neighbour.FREE;
        }
    }

    /** Two or three holes that lie side by side become the one hole {@code extent}. */
    record Coalesce(Extent extent) implements FitEvent, PoolEvent.OnExtent {}

    /** What lies next to a hole. */
    enum Neighbour {
        FREE,
        IN_USE,
        /** The end of the segment. */
        EDGE
    }
}
