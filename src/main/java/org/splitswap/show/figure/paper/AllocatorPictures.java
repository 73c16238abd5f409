package org.splitswap.show.figure.paper;

import org.splitswap.run.result.Run;
import org.splitswap.show.figure.arena.ArenaPicture;
import org.splitswap.show.figure.caching.CachePicture;
import org.splitswap.show.figure.fit.FitPicture;
import org.splitswap.show.figure.memory.BuddyPicture;
import org.splitswap.show.figure.pool.PoolPicture;
import org.splitswap.show.figure.slab.SlabPicture;
import org.splitswap.show.figure.tlsf.TlsfPicture;

/** Finds the picture of a run's allocator. */
public final class AllocatorPictures {
    private AllocatorPictures() {}

    public static PoolPicture of(Run run) {
        return switch (run.layout().allocator()) {
            case BUDDY -> new BuddyPicture();

            case FIRST_FIT, NEXT_FIT, BEST_FIT, WORST_FIT -> new FitPicture(run.layout());

            case ARENA -> new ArenaPicture();

            case SLAB -> new SlabPicture();

            case TLSF -> new TlsfPicture();

            case PYTORCH -> new CachePicture();
        };
    }
}
