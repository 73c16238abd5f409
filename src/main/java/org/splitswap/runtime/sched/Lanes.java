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
    /** A lane and its record. */
    static final class Seat {
        final Lane lane;
        private final int number;
        private long workedNanos;
        private boolean busy;

        private Seat(Lane lane, int number) {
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
    private final List<Seat> seats = new ArrayList<>();
    private int nextInTurn;

    Lanes(SchedulerSettings settings, Device device) {
        policy = settings.policy();
        for (String name : settings.laneNames()) {
            seats.add(new Seat(
                    seats.size() < settings.streams() ? Lane.stream(name, device) : Lane.worker(name, device),
                    seats.size()));
        }
    }

    List<Lane> all() {
        return seats.stream().map(seat -> seat.lane).toList();
    }

    List<Seat> idle(Set<LaneKind> kinds) {
        return seats.stream()
                .filter(seat -> !seat.busy && kinds.contains(seat.kind()))
                .toList();
    }

    /** Takes the idle lane that the policy likes best for a task. */
    Seat take(GraphTask task) {
        Seat seat = Collections.min(
                idle(task.kinds()),
                policy.preference(task, idle -> Math.floorMod(idle.number - nextInTurn, seats.size())));
        seat.busy = true;
        nextInTurn = seat.number + 1;
        return seat;
    }

    void release(Seat seat, long workedNanos) {
        seat.busy = false;
        seat.workedNanos += workedNanos;
    }
}
