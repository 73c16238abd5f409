package org.splitswap.runtime.simt;

import org.splitswap.runtime.lang.token.Place;
import org.splitswap.runtime.lang.vm.Observer;
import org.splitswap.runtime.lang.vm.Warp;

/** Keeps each line's worst bank conflict. */
final class BankCounter implements Observer {
    private final Footprint footprint = new Footprint();
    private final LineTally ways = new LineTally();

    @Override
    public void access(Warp warp, Access access, Place place, long[] pointers, int bytes) {
        ways.add(place.line(), Math.max(0, footprint.bankWays(warp, pointers, bytes) - of(place.line())));
    }

    int of(int line) {
        return (int) ways.get(line);
    }
}
