package org.splitswap.run.scenario;

import java.util.List;
import org.splitswap.base.Keywords;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;

/** The keys of a scenario's {@code pool}, and the allocators that each applies to. */
public enum PoolKey {
    ALLOCATOR,
    SIZE,
    MIN_BLOCK,
    MAX_BLOCK,
    AUTO_DEFRAG,
    HEADER,
    ALIGN,
    BASE,
    PAGE,
    FREE_LIST,
    COALESCE,
    HOLES,
    KEEP;

    public String word() {
        return Keywords.of(this);
    }

    public boolean appliesTo(AllocatorKind allocator) {
        boolean buddy = allocator == AllocatorKind.BUDDY;
        return switch (this) {
            case ALLOCATOR, SIZE, MAX_BLOCK, HEADER, ALIGN, BASE, PAGE -> true;
            case MIN_BLOCK -> buddy || allocator == AllocatorKind.SLAB;
            case AUTO_DEFRAG -> allocator.movesBlocks();
            case FREE_LIST -> freeListsOf(allocator).size() > 1;
            case COALESCE, HOLES -> allocator.isFit();
            case KEEP -> buddy;
        };
    }

    /** The values of {@code free-list} that an allocator takes. Buddy and TLSF have a list for each size, and so nothing to sort by. */
    public static List<Conventions.FreeList> freeListsOf(AllocatorKind allocator) {
        if (allocator == AllocatorKind.BUDDY || allocator == AllocatorKind.TLSF) {
            return List.of(Conventions.FreeList.ADDRESS, Conventions.FreeList.LIFO, Conventions.FreeList.FIFO);
        }
        return allocator.isFit() ? List.of(Conventions.FreeList.values()) : List.of(Conventions.FreeList.ADDRESS);
    }
}
