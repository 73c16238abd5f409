package org.splitswap.runtime.sched;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.splitswap.runtime.device.Device;
import org.splitswap.runtime.exec.Lane;
import org.splitswap.runtime.exec.LaneKind;

/** A scheduler's streams and workers: which are idle, how long each has worked, and whose turn it is. */
final class Lanes {
    /** A lane, whether it is busy, and how long it has worked. */
    static final class LaneLoad {
        final Lane lane;
        private final int number;
        private long workedNanos;
        private boolean busy;

        private LaneLoad(Lane lane, int number) {
            this.lane = lane;
            this.number = number;
        }

        LaneKind kind() {
            return lane.kind();
        }

        long workedNanos() {
            return workedNanos;
        }
    }

    private final Policy policy;
    private final List<LaneLoad> loads = new ArrayList<>();
    private int nextInTurn;

    Lanes(SchedulerSettings settings, Device device) {
        policy = settings.policy();
        for (String name : settings.laneNames()) {
            loads.add(new LaneLoad(
                    loads.size() < settings.streams() ? Lane.stream(name, device) : Lane.worker(name, device),
                    loads.size()));
        }
    }

    List<Lane> all() {
        return loads.stream().map(load -> load.lane).toList();
    }

    List<LaneLoad> idle(Set<LaneKind> kinds) {
        return loads.stream()
                .filter(load -> !load.busy && kinds.contains(load.kind()))
                .toList();
    }

    /** Takes the idle lane that the policy likes best for a task. */
    LaneLoad take(GraphTask task) {
        LaneLoad load = Collections.min(
                idle(task.kinds()),
                policy.preference(task, idle -> Math.floorMod(idle.number - nextInTurn, loads.size())));
        load.busy = true;
        nextInTurn = load.number + 1;
        return load;
    }

    void release(LaneLoad load, long workedNanos) {
        load.busy = false;
        load.workedNanos += workedNanos;
    }
}
