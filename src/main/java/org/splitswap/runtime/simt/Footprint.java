package org.splitswap.runtime.simt;

import java.util.Arrays;
import org.splitswap.runtime.lang.tree.Space;
import org.splitswap.runtime.lang.vm.MemoryObject;
import org.splitswap.runtime.lang.vm.Warp;

/** What one access of a warp costs in the model: the sectors of global memory, and the banks of local memory. */
public final class Footprint {
    public static final int SECTOR_BYTES = 32;
    public static final int BANKS = 32;
    public static final int WORD_BYTES = 4;

    private long[] units = new long[Warp.MOST_LANES];

    /** The distinct sectors that the active lanes touch. Every buffer starts on a sector. */
    public int sectors(Warp warp, long[] pointers, int bytes) {
        return distinct(warp, pointers, bytes, Space.GLOBAL, SECTOR_BYTES);
    }

    /** The most distinct words that they put in one bank. Lanes that share a word get it by broadcast. */
    public int bankWays(Warp warp, long[] pointers, int bytes) {
        int count = distinct(warp, pointers, bytes, Space.LOCAL, WORD_BYTES);
        if (count == 0) {
            return 0;
        }
        int[] words = new int[BANKS];
        int most = 0;
        for (int i = 0; i < count; i++) {
            most = Math.max(most, ++words[(int) (units[i] % BANKS)]);
        }
        return most;
    }

    /** Leaves the distinct units at the start of the array. A lane that is out of bounds touches none. */
    private int distinct(Warp warp, long[] pointers, int bytes, Space space, int unitBytes) {
        int shift = Integer.numberOfTrailingZeros(unitBytes);
        int count = 0;
        for (long lanes = warp.activeLanes(); lanes != 0; lanes &= lanes - 1) {
            long pointer = pointers[Long.numberOfTrailingZeros(lanes)];
            MemoryObject object = warp.memory().holding(pointer, bytes);
            if (object == null) {
                continue;
            }
            if (object.space() != space) {
                return 0; // the space is part of a pointer's type, so it is the same in all lanes
            }
            for (long unit = pointer >> shift; unit <= (pointer + bytes - 1) >> shift; unit++) {
                if (count == 0 || units[count - 1] != unit) {
                    units = count < units.length ? units : Arrays.copyOf(units, 2 * count);
                    units[count++] = unit;
                }
            }
        }
        Arrays.sort(units, 0, count);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (kept == 0 || units[kept - 1] != units[i]) {
                units[kept++] = units[i];
            }
        }
        return kept;
    }
}
