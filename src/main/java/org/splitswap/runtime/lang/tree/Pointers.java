package org.splitswap.runtime.lang.tree;

/**
 * The bits of a pointer: the identity of its object in the upper half, plus a signed offset in bytes. So 0 is null,
 * pointers into one object compare and subtract as numbers, and no arithmetic leads from one object into another.
 */
public final class Pointers {
    /** What an index out of bounds leads to, once that has been reported. An access through it does nothing. */
    public static final long NOWHERE = to(-1);

    private Pointers() {}

    public static long to(int object) {
        return (long) object << Integer.SIZE;
    }

    public static int object(long pointer) {
        return (int) ((pointer - offset(pointer)) >> Integer.SIZE);
    }

    public static int offset(long pointer) {
        return (int) pointer;
    }

    /** An offset that would overflow stops at the end of its range, which is outside every object. */
    public static long plus(long pointer, long elements, int elementBytes) {
        return pointer - offset(pointer) + clamp(offset(pointer) + clamp(elements) * elementBytes);
    }

    private static long clamp(long value) {
        return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value));
    }
}
