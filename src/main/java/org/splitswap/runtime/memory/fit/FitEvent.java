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

        /** How many holes the search saw before the one at a place in the list. It saw that one too if this is below {@code searched}. */
        public int turnOf(int index, HoleList list) {
            return Math.floorMod(index - start, list.size());
        }

        /** What the search made of the hole at a place in the list. */
        public Finding findingAt(int index, HoleList list) {
            Extent hole = list.get(index);
            if (turnOf(index, list) >= searched) {
                return Finding.NOT_REACHED;
            }
            if (hole.size() < needs || chosen.isEmpty()) {
                return Finding.TOO_SMALL;
            }
            if (hole.size() == chosen.get().size()) {
                return hole.equals(chosen.get()) ? Finding.CHOSEN : Finding.TIED;
            }
            return hole.size() > chosen.get().size() ? Finding.LARGER : Finding.SMALLER;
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

    /** Why a search took a hole, or did not. */
    enum Finding {
        CHOSEN,
        TOO_SMALL,
        /** It fits, but best fit found a smaller one that does. */
        LARGER,
        /** It fits, but worst fit found a larger one. */
        SMALLER,
        /** It is as large as the chosen one, which comes first. */
        TIED,
        NOT_REACHED
    }

    /** What lies next to a hole. */
    enum Neighbour {
        FREE,
        IN_USE,
        /** The end of the segment. */
        EDGE
    }
}
