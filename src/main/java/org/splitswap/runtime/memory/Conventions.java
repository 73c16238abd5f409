package org.splitswap.runtime.memory;

import java.util.List;
import java.util.OptionalLong;

/**
 * What textbooks and exams settle in different ways.
 *
 * @param header bytes that each block has before its data
 * @param align what a request is rounded up to a multiple of, before the header is added
 * @param base added to the addresses that are shown, and to no others
 * @param page if sizes are counted in pages, the bytes of one
 * @param coalesce for the fits: whether free neighbours join
 * @param holes for the fits: the free sizes to start with, in this order, with used memory between them
 * @param keep for buddy: the half that a split goes on with
 */
public record Conventions(
        long header,
        long align,
        long base,
        OptionalLong page,
        FreeList freeList,
        boolean coalesce,
        List<Long> holes,
        Half keep) {
    public static final Conventions USUAL =
            new Conventions(0, 1, 0, OptionalLong.empty(), FreeList.ADDRESS, true, List.of(), Half.LOWER);

    /** The order of a free list. The last two are for the fits alone. */
    public enum FreeList {
        ADDRESS,
        LIFO,
        FIFO,
        SMALLEST_FIRST,
        LARGEST_FIRST
    }

    /** One of the two halves of a block. */
    public enum Half {
        LOWER,
        UPPER
    }

    public Conventions {
        holes = List.copyOf(holes);
    }

    public Conventions withHoles(List<Long> newHoles) {
        return new Conventions(header, align, base, page, freeList, coalesce, newHoles, keep);
    }

    public Conventions coalescing() {
        return new Conventions(header, align, base, page, freeList, true, holes, keep);
    }
}
