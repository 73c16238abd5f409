package org.splitswap.show.narrate;

import org.splitswap.runtime.memory.PoolView;
import org.splitswap.runtime.memory.arena.ArenaState;
import org.splitswap.runtime.memory.buddy.BuddyState;
import org.splitswap.runtime.memory.caching.CachingState;
import org.splitswap.runtime.memory.fit.FitState;
import org.splitswap.runtime.memory.slab.SlabState;
import org.splitswap.runtime.memory.tlsf.TlsfState;
import org.splitswap.show.narrate.caching.CacheSentences;
import org.splitswap.show.narrate.pool.ArenaWords;
import org.splitswap.show.narrate.pool.FitWords;
import org.splitswap.show.narrate.pool.PoolWords;
import org.splitswap.show.narrate.pool.SlabWords;
import org.splitswap.show.narrate.pool.TlsfWords;

/** Finds the words of a pool's allocator. */
public final class AllocatorWords {
    private AllocatorWords() {}

    public static PoolWords of(PoolView pool) {
        return switch (pool.layout().allocator()) {
            case BUDDY -> new BuddyWords((BuddyState) pool);

            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT -> new FitWords((FitState) pool);

            case ARENA -> new ArenaWords((ArenaState) pool);

            case SLAB -> new SlabWords((SlabState) pool);

            case TLSF -> new TlsfWords((TlsfState) pool);

            case PYTORCH -> new CacheSentences((CachingState) pool);
        };
    }
}
