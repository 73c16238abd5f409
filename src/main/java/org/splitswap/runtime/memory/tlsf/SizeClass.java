package org.splitswap.runtime.memory.tlsf;

import org.splitswap.base.Sizes;

/**
 * A range of sizes that share a free list. The <em>first level</em> is a power of two, and the <em>second level</em> is one
 * of 32 equal parts of it. Both are read straight from a size's bits:
 *
 * <pre>
 *   1000 = 1 11110 1000      the highest bit is 512, so first level 2;
 *                            the next five are 30, so the class is 992 to 1007
 * </pre>
 *
 * @param first 0 for all sizes below 256, 1 from 256, 2 from 512, and so on
 */
public record SizeClass(int first, int second) {
    /** Every block is a multiple of this. */
    public static final int ALIGNMENT = 8;

    /** So many that a second level's bitmap is one 32-bit word. */
    public static final int PARTS = 32;

    /** Below this, a thirty-second of a power of two would be finer than the alignment. */
    public static final int SMALL = PARTS * ALIGNMENT;

    /** The class in which a hole is filed. */
    public static SizeClass of(long size) {
        if (size < SMALL) {
            return new SizeClass(0, (int) (size / ALIGNMENT));
        }
        long power = Long.highestOneBit(size);
        return new SizeClass(Sizes.order(power) - Sizes.order(SMALL) + 1, (int) ((size - power) / (power / PARTS)));
    }

    /** The first class in which every hole has at least so many bytes. */
    public static SizeClass sureToHold(long size) {
        return of(size + of(size).width() - 1);
    }

    public long width() {
        return (long) ALIGNMENT << Math.max(0, first - 1);
    }

    /** The smallest size in this class. */
    public long least() {
        return (first == 0 ? second : PARTS + second) * width();
    }

    /** The largest size in this class. */
    public long most() {
        return least() + width() - 1;
    }
}
