package org.splitswap.perf;

import java.util.Random;
import java.util.stream.Stream;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyPool;

/**
 * A pool whose blocks come and go at random, and the nodes that this visits. The pool's every walk goes straight down
 * from the top to one block: once for each event that has a place, and once to find a request's best fit. So a walk's
 * nodes follow from that block's size.
 */
final class ChurnedPool {
    private final Random random = new Random(1);
    private final PoolLayout layout;
    private final BuddyPool pool;
    private final Handle[] live;
    private boolean searching;
    private long nodes;
    private long churns;

    ChurnedPool(int liveBlocks) {
        layout = PoolLayout.of(Sizes.ceilPowerOfTwo(liveBlocks) * 512, 64);
        pool = new BuddyPool(layout, this::count);
        live = Stream.generate(this::allocate).limit(liveBlocks).toArray(Handle[]::new);
        nodes = 0;
    }

    void churn() {
        int slot = random.nextInt(live.length);
        pool.free(live[slot]);
        live[slot] = allocate();
        churns++;
    }

    double nodesPerChurn() {
        return (double) nodes / churns;
    }

    private Handle allocate() {
        return (Handle) pool.allocate("p", 64 << random.nextInt(4));
    }

    private void count(PoolEvent event) {
        if (event instanceof PoolEvent.OnExtent change) {
            nodes += (searching ? 2 : 1)
                    * (Sizes.order(layout.size()) - Sizes.order(change.extent().size()) + 1L);
        }
        searching = event instanceof PoolEvent.RoundUp;
    }
}
