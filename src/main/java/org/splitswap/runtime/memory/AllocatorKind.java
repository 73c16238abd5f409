package org.splitswap.runtime.memory;

import org.splitswap.base.Keywords;

/** The allocators. Their words, such as {@code first-fit}, stand in scenarios, reports and saved runs. */
public enum AllocatorKind {
    BUDDY,
    FIRST_FIT,
    NEXT_FIT,
    BEST_FIT,
    WORST_FIT,
    SLAB,
    TLSF,
    ARENA,
    PYTORCH;

    /** Whether it is one of the four that walk a free list. */
    public boolean isFit() {
        return this == FIRST_FIT || this == NEXT_FIT || this == BEST_FIT || this == WORST_FIT;
    }

    /** Whether it can defragment. */
    public boolean movesBlocks() {
        return this == BUDDY || isFit();
    }

    /** Whether it keeps memory that nothing uses, until {@code empty-cache}. */
    public boolean keepsCache() {
        return this == SLAB || this == PYTORCH;
    }

    public String word() {
        return Keywords.of(this);
    }

    /** Reads a word, where "First Fit" is {@code first-fit} too. */
    public static AllocatorKind parse(String text) {
        return Keywords.parse(text.strip().replaceAll("[\\h_]+", "-"), "allocator", AllocatorKind.class);
    }
}
