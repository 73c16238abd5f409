package org.splitswap.runtime.memory.fit;

import java.util.Optional;
import org.splitswap.runtime.memory.AddressMap;
import org.splitswap.runtime.memory.Extent;

/** A free list in the order of its addresses, which the pool's map already is. */
record AddressedHoles(AddressMap map) implements HoleList {
    @Override
    public int size() {
        return map.holeCount();
    }

    @Override
    public Extent get(int index) {
        return map.hole(index);
    }

    @Override
    public int indexAt(long address) {
        int below = map.holesBelow(startOf(address));
        return below == size() ? 0 : below;
    }

    @Override
    public Optional<Extent> firstWith(long bytes, long address) {
        return map.firstHole(startOf(address), bytes).or(() -> map.firstHole(0, bytes));
    }

    private long startOf(long address) {
        return map.at(address).map(AddressMap.Piece::offset).orElse(address);
    }
}
