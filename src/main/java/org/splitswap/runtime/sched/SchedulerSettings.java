package org.splitswap.runtime.sched;

import java.util.List;
import java.util.stream.IntStream;

/** A policy and the lanes that it chooses among. */
public record SchedulerSettings(Policy policy, int streams, int workers) {
    public static final SchedulerSettings DEFAULT = new SchedulerSettings(Policy.LEAST_LOADED, 2, 2);

    /** The streams and then the workers, which is also the order of turns. */
    public List<String> laneNames() {
        return IntStream.range(0, streams + workers)
                .mapToObj(lane -> lane < streams ? "stream " + lane : "worker " + (lane - streams))
                .toList();
    }
}
