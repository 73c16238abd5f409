package org.splitswap.runtime.simt;

import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;

/** Sums, for each line, the sectors that each warp's global accesses touch. */
final class SectorCounter implements Observer {
    private final Footprint footprint = new Footprint();
    private final LineTally sectors = new LineTally();

    @Override
    public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
        sectors.add(place.line(), footprint.sectors(warp, pointers, bytes));
    }

    long of(int line) {
        return sectors.get(line);
    }
}
