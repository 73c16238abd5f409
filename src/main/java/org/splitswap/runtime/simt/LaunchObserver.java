package org.splitswap.runtime.simt;

import org.splitswap.runtime.lang.vm.Observer;

/** Watches a launch beside the checkers. It is told of problems, and never of the faults behind them. */
public interface LaunchObserver extends Observer {
    LaunchObserver NONE = new LaunchObserver() {};

    /**
     * A problem shows, for the first time in this group with its kind and line. An uninitialised read of local memory may
     * yet turn out to be one side of a race, and is then left out of the result.
     */
    default void problem(Problem problem) {}
}
