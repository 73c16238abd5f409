package org.splitswap.runtime.memory.slab;

import java.util.List;
import java.util.stream.LongStream;
import org.splitswap.base.Sizes;

/** The sizes that a slab allocator hands out: objects up to half a page, and above that whole pages. */
public record SlabClasses(long page) {
    private static final long SMALLEST = 8;

    /** Linux's limit. Only a page of 256K or more reaches it. */
    public static final int MOST_OBJECTS = 32_767;

    /** Linux's kmalloc classes: the powers of two from 8, and 96 and 192, because so many small structures are that size. */
    public long sizeFor(long bytes) {
        long power = Math.max(SMALLEST, Sizes.ceilPowerOfTwo(bytes));
        long between = power / 4 * 3;
        long object = (power == 128 || power == 256) && bytes <= between ? between : power;
        return isObject(object) ? object : Math.max(page, Sizes.ceilPowerOfTwo(bytes));
    }

    /** Whether a block of this size is cut from a slab. A larger one would have a page to itself anyway. */
    public boolean isObject(long blockSize) {
        return blockSize >= SMALLEST && blockSize <= page / 2;
    }

    /** The size of each class, smallest first. */
    public List<Long> all() {
        return LongStream.iterate(SMALLEST, this::isObject, size -> sizeFor(size + 1))
                .boxed()
                .toList();
    }

    public int objectsPerSlab(long objectSize) {
        return (int) Math.min(MOST_OBJECTS, page / objectSize);
    }

    /** The bytes at the end of a slab that are in no object. */
    public long leftOver(long objectSize) {
        return page - objectsPerSlab(objectSize) * objectSize;
    }
}
