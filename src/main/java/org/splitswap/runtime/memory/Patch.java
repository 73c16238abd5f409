package org.splitswap.runtime.memory;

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
}
