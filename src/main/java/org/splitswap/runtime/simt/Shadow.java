package org.splitswap.runtime.simt;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A number for each cell of some memory, 0 at first. Only the pages that are written take room. */
final class Shadow {
    /** Small enough that a strided access wastes little, and large enough that the table is small. */
    private static final int PAGE = 64;

    private final int cells;
    private long[] @Nullable [] pages = new long[0][];
    private int[] used = new int[1];
    private int usedCount;

    Shadow(int cells) {
        this.cells = cells;
    }

    long get(int cell) {
        long[] page = usedCount == 0 ? null : pages[cell / PAGE];
        return page == null ? 0 : page[cell % PAGE];
    }

    void set(int cell, long value) {
        if (pages.length == 0) {
            pages = new long[cells / PAGE + 1][];
        }
        long[] page = pages[cell / PAGE];
        if (page == null) {
            page = new long[PAGE];
            pages[cell / PAGE] = page;
            used = usedCount < used.length ? used : Arrays.copyOf(used, 2 * usedCount);
            used[usedCount++] = cell / PAGE;
        }
        page[cell % PAGE] = value;
    }

    void clear() {
        while (usedCount > 0) {
            pages[used[--usedCount]] = null;
        }
    }

    /** The same numbers, with each cell cut into so many. */
    Shadow split(int parts) {
        Shadow finer = new Shadow(cells * parts);
        for (int i = 0; i < usedCount; i++) {
            int end = Math.min(cells, (used[i] + 1) * PAGE) * parts;
            for (int cell = used[i] * PAGE * parts; cell < end; cell++) {
                finer.set(cell, get(cell / parts));
            }
        }
        return finer;
    }
}
