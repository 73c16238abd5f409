package org.splitswap.runtime.memory;

/** Whoever owns a pool's bytes. The pool says what to copy, and commits only when this has returned. */
@FunctionalInterface
public interface Copier {
    /** For a pool with no bytes behind it. */
    Copier NONE = copy -> {};

    /**
     * One copy. Buddy's ranges never overlap; those of a block that slides down may.
     *
     * @param defragmenting whether the block moves to gather free memory, and not because it grows
     */
    record Copy(String name, long from, long to, long bytes, boolean defragmenting) {
        public static Copy of(Move move) {
            return new Copy(
                    move.block().name(),
                    move.block().offset(),
                    move.to().offset(),
                    move.block().requested(),
                    true);
        }
    }

    void copy(Copy copy);
}
