package org.splitswap.runtime.memory.caching;

/**
 * One of the cache's pools: each stream has a small one and a large one. A segment belongs to one pool for life, and its
 * free blocks serve no other.
 */
public record BlockPool(int stream, Kind kind) implements Comparable<BlockPool> {
    /** Small blocks have segments to themselves, so that a small tensor that lives long cannot pin a large segment. */
    public enum Kind {
        SMALL,
        LARGE
    }

    /** The pool that serves a rounded request. */
    public static BlockPool of(int stream, long rounded) {
        return new BlockPool(stream, CacheRules.kindOf(rounded));
    }

    @Override
    public int compareTo(BlockPool other) {
        return stream != other.stream ? Integer.compare(stream, other.stream) : kind.compareTo(other.kind);
    }
}
