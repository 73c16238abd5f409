package org.splitswap.runtime.lang.debug;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A set of lanes is a {@code long} in which bit n stands for lane n. */
public final class LaneSets {
    private LaneSets() {}

    /** Lanes 0 to {@code count} − 1, for a count from 1 to 64. */
    public static long first(int count) {
        return -1L >>> (Long.SIZE - count);
    }

    public static boolean contains(long lanes, int lane) {
        return (lanes >>> lane & 1) != 0;
    }

    /** In rising order. */
    public static IntStream stream(long lanes) {
        return LongStream.iterate(lanes, rest -> rest != 0, rest -> rest & (rest - 1))
                .mapToInt(Long::numberOfTrailingZeros);
    }
}
