package org.splitswap.runtime.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A stretch of a pool as it is drawn: one block, one hole, or several that are too small to tell apart.
 *
 * @param block present if it is just one block
 * @param pieces how many blocks and holes it stands for, or 2 for any more than one where they are not counted
 */
public record Patch(Extent extent, Optional<Block> block, long freeBytes, int pieces) {
    public boolean isOneHole() {
        return pieces == 1 && freeBytes == extent.size();
    }

    /** The same patches, with neighbours joined while they fit in {@code grain}, across segments too. A gap counts as free. */
    public static List<Patch> gathered(List<Patch> patches, long grain) {
        List<Patch> gathered = new ArrayList<>();
        for (Patch next : patches) {
            int last = gathered.size() - 1;
            if (last >= 0 && next.extent.end() - gathered.get(last).extent.offset() <= grain) {
                Patch before = gathered.get(last);
                gathered.set(
                        last,
                        new Patch(
                                new Extent(before.extent.offset(), next.extent.end() - before.extent.offset()),
                                Optional.empty(),
                                before.freeBytes + next.extent.offset() - before.extent.end() + next.freeBytes,
                                before.pieces + next.pieces));
            } else {
                gathered.add(next);
            }
        }
        return gathered;
    }
}
