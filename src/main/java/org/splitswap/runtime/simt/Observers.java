package org.splitswap.runtime.simt;

import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.vm.LaneFault;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;

/** Passes all that the interpreter reports to each of several observers, and its faults to the one that checks them. */
final class Observers implements Observer {
    private final FaultChecker faults;
    private final Observer[] all;

    Observers(FaultChecker faults, Observer... all) {
        this.faults = faults;
        this.all = all;
    }

    @Override
    public void fault(Warp warp, LaneFault fault) {
        faults.fault(warp, fault);
    }

    @Override
    public void statement(Warp warp, Place place) {
        for (Observer each : all) {
            each.statement(warp, place);
        }
    }

    @Override
    public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
        for (Observer each : all) {
            each.access(warp, access, place, pointers, bytes);
        }
    }

    @Override
    public void write(Warp warp, Place place, int lane, long pointer, int bytes, long bits) {
        for (Observer each : all) {
            each.write(warp, place, lane, pointer, bytes, bits);
        }
    }

    @Override
    public void barrier(Warp warp, Place place, int fences) {
        for (Observer each : all) {
            each.barrier(warp, place, fences);
        }
    }

    @Override
    public void barrierOpens(Place place) {
        for (Observer each : all) {
            each.barrierOpens(place);
        }
    }

    @Override
    public void group(int group) {
        for (Observer each : all) {
            each.group(group);
        }
    }
}
