package org.splitswap.course.homework.problem;

import java.util.OptionalDouble;
import org.splitswap.base.Counts;
import org.splitswap.base.Keywords;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.show.narrate.pool.Notation;

/** The rules by which a worksheet's pool is worked by hand: its allocator's, and those that its keys and steps call for. */
record SheetRules(Run run) {
    String text() {
        return needs() + placing() + resizing() + defragmenting();
    }

    /** All but which hole a fit chooses. */
    String forEveryFit() {
        return needs() + remainder() + defragmenting();
    }

    /** The hole that a fit chooses. */
    static String hole(AllocatorKind fit) {
        return switch (fit) {
            case FIRST_FIT -> "the first hole of the free list that is large enough";
            case NEXT_FIT ->
                "the first hole that is large enough, searching the free list from the last remainder and round to its head";
            case BEST_FIT -> "the smallest hole that is large enough, the first of the free list on a tie";
            case WORST_FIT -> "the largest hole, the first of the free list on a tie";
            default -> throw new IllegalArgumentException(fit + " is not a fit");
        };
    }

    private String needs() {
        Notation notation = Notation.of(run.layout());
        Conventions conventions = run.layout().conventions();
        String aligned =
                conventions.align() > 1 ? "rounded up to a multiple of " + notation.size(conventions.align()) : "";
        String header = conventions.header() > 0 ? "given a header of " + notation.size(conventions.header()) : "";
        return aligned.isEmpty() && header.isEmpty()
                ? ""
                : "Each request is first %s. "
                        .formatted(
                                aligned.isEmpty() || header.isEmpty()
                                        ? aligned + header
                                        : aligned + ", and then " + header);
    }

    private String placing() {
        return switch (run.layout().allocator()) {
            case BUDDY -> buddy();
            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT ->
                "A request takes the front of " + hole(run.layout().allocator()) + ". " + remainder();
            case SLAB ->
                "A request is rounded up to a size class (8, 16, 32, 64, 96, 128, 192, 256, …), and takes the lowest free object of a partial slab, "
                        + "or else of an empty one, or else of a new one. A slab is one page from a buddy pool, to which large requests go straight. "
                        + "Empty slabs are given back when that pool has no block for a request.";
            case TLSF ->
                "A request is aligned to 8 bytes. A hole's class is its power of two and one of 32 equal parts of that; below 256 the classes are 8 bytes wide. "
                        + "The search starts at the next class boundary, and the request takes the front of a hole of the lowest class that has one. Each free list is "
                        + listOrder() + ". A freed block merges (coalesces) with its free neighbours.";
            case ARENA ->
                "A request takes the bytes at the pointer, which then moves up. The pointer goes back to the start only when every block is free.";
            case PYTORCH ->
                "A request is rounded up to a multiple of 512 bytes. Up to 1M it is small, and otherwise large; each kind has its own free blocks on each stream. "
                        + "It takes the front of the smallest that fits, or else of a new segment: 2M if small, 20M if under 10M, or its size rounded up to 2M. "
                        + "The remainder is split off if it is at least 512 bytes (small) or more than 1M (large). A freed block merges with the free neighbours in its segment. "
                        + "Free segments are given back only when the card is full, or by empty-cache.";
        };
    }

    private String buddy() {
        Conventions conventions = run.layout().conventions();
        return "A request is rounded up to a block size, and takes the smallest free block that fits. On a tie it takes %s. "
                        .formatted(
                                conventions.freeList() == Conventions.FreeList.ADDRESS
                                        ? "the lowest address"
                                        : "the head of the free list, which is " + listOrder())
                + "A block that is too large is halved, and the %s half is kept. "
                        .formatted(Keywords.of(conventions.keep()))
                + "A freed block merges (coalesces) with its buddy for as long as that is free and whole.";
    }

    private String remainder() {
        return "What is left of a hole keeps its place in the list, which is %s. A freed block %s with its free neighbours."
                .formatted(listOrder(), run.layout().conventions().coalesce() ? "merges (coalesces)" : "never merges");
    }

    private String listOrder() {
        return switch (run.layout().conventions().freeList()) {
            case ADDRESS -> "in order of address";
            case LIFO -> "last in, first out";
            case FIFO -> "first in, first out";
            case SMALLEST_FIRST -> "sorted at each free, smallest first";
            case LARGEST_FIRST -> "sorted at each free, largest first";
        };
    }

    private String resizing() {
        if (run.scenario().steps().stream()
                .noneMatch(step ->
                        step instanceof Operation.Request request && request.verb() == Operation.Verb.REALLOC)) {
            return "";
        }
        return run.layout().allocator() == AllocatorKind.BUDDY
                ? " A block shrinks in place; to grow, it takes a new block and then frees the old one."
                : " A block that cannot have its new size in place takes a new block, and then frees the old one.";
    }

    private String defragmenting() {
        OptionalDouble threshold = run.scenario().pool().autoDefrag();
        if (!run.layout().allocator().movesBlocks()
                || (threshold.isEmpty() && !run.scenario().steps().contains(new Operation.Defrag()))) {
            return "";
        }
        boolean buddy = run.layout().allocator() == AllocatorKind.BUDDY;
        String how = buddy
                ? "takes each size in turn, smallest first: while two blocks of that size are free, it empties the buddy with the fewest bytes in use (the highest on a tie) into the lowest other one"
                : "slides the blocks down";
        String measure = buddy
                ? "recoverable by compaction (1 − largest free / the largest block that the free bytes could form)"
                : "of external fragmentation (1 − largest free / total free)";
        return " Defragmenting (compacting) %s. Reserved blocks never move.".formatted(how)
                + (threshold.isPresent()
                        ? " The pool defragments when a free leaves more than %s %s, or when that would let a request fit."
                                .formatted(Counts.percent(threshold.getAsDouble()), measure)
                        : "");
    }
}
