package org.splitswap.runtime.pipeline.order;

import java.util.Arrays;
import java.util.List;

/**
 * Which command is before which, by vector clocks.
 *
 * <p>A <em>chain</em> runs its commands one after another: a queue, or the thread that renders. A command's
 * <em>clock</em> counts, for each chain, the commands that are sure to be over when it is. It is the greatest of
 *
 * <ul>
 *   <li>the clock of the last command on its chain,
 *   <li>the clocks of the commands on its wait list, and
 *   <li>the host's clock, which takes in each command that the host has waited for.
 * </ul>
 *
 * <p>So one comparison of two numbers tells whether a command is before another, however long the run.
 */
public final class Order {
    /** Commands that run in the order of issue. */
    public static final class Chain {
        private final int number;
        private int[] clock = {};

        private Chain(int number) {
            this.number = number;
        }
    }

    /** A place in the order. */
    public static final class Place {
        final int chain;
        private final int[] clock;

        private Place(int chain, int[] clock) {
            this.chain = chain;
            this.clock = clock;
        }

        /** Whether this command is over, in every order that the loop allows, before one that was issued later. */
        boolean isBefore(Place later) {
            return chain < later.clock.length && clock[chain] <= later.clock[chain];
        }
    }

    private static final int NO_CHAIN = -1;

    private int[] host = {};
    private int chains;

    public Chain newChain() {
        return new Chain(chains++);
    }

    /** The place of a command that the host issues now. */
    public Place issue(Chain chain, List<Place> waitList) {
        int[] clock = after(waitList).clock;
        takeIn(clock, chain.clock);
        clock[chain.number]++;
        chain.clock = clock;
        return new Place(chain.number, clock);
    }

    /** The place of something that nothing can wait for, such as a release. */
    public Place after(List<Place> waitList) {
        int[] clock = Arrays.copyOf(host, chains);
        waitList.forEach(earlier -> takeIn(clock, earlier.clock));
        return new Place(NO_CHAIN, clock);
    }

    /** The host has learnt that a command is over, so it is before all that is issued from now on. */
    public void hostSaw(Place over) {
        host = after(List.of(over)).clock;
    }

    private static void takeIn(int[] clock, int[] other) {
        for (int chain = 0; chain < other.length; chain++) {
            clock[chain] = Math.max(clock[chain], other[chain]);
        }
    }
}
