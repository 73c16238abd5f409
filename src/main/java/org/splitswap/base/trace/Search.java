package org.splitswap.base.trace;

import java.util.function.IntPredicate;

/** Binary search over anything that is numbered. */
public final class Search {
    private Search() {}

    /** The first index that passes a test which, once passed, stays passed; {@code size} if none does. */
    public static int first(int size, IntPredicate passes) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (passes.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
