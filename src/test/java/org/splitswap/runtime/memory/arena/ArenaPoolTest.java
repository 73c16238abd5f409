package org.splitswap.runtime.memory.arena;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolLayout;

class ArenaPoolTest {
    private static ArenaPool arena(long size, long segment) {
        return new ArenaPool(new PoolLayout(AllocatorKind.ARENA, size, 1, segment, Conventions.USUAL, 1), event -> {});
    }

    @Test
    void memoryComesBackOnlyWhenEverythingIsFree() {
        ArenaPool pool = arena(100, 128);
        Handle small = (Handle) pool.allocate("A", 10);
        pool.free((Handle) pool.allocate("B", 80));
        assertThat(pool.allocate("C", 20)).isEqualTo(new NoFit(NoFit.Reason.SCATTERED, 20, 20, 90, 10, false));
        assertThat(pool.view().deadBytes()).isEqualTo(80);
        pool.free(small);
        assertThat(pool.view().holes()).containsExactly(new Extent(0, 100));
    }

    @Test
    void itAgreesWithAPointerAndACount() {
        Random random = new Random(3);
        ArenaPool pool = arena(300, 64);
        List<Handle> live = new ArrayList<>();
        long pointer = 0;
        for (int step = 0; step < 4000; step++) {
            long size = 1 + random.nextInt(40);
            int dice = live.isEmpty() ? 0 : random.nextInt(9);
            if (dice < 5) {
                boolean resizes = dice == 4;
                Extent old = resizes ? pool.block(live.get(0)).extent() : new Extent(0, 0);
                boolean stays = resizes
                        && (size <= old.size()
                                || (old.end() == pointer
                                        && old.offset() % 64 + size <= 64
                                        && old.offset() + size <= 300));
                long at = stays ? old.offset() : pointer % 64 + size > 64 ? PoolLayout.roundUp(pointer, 64) : pointer;
                Allocation given = resizes ? pool.resize(live.get(0), size, Copier.NONE) : pool.allocate("x", size);
                assertThat(given instanceof Handle).isEqualTo(at + size <= 300);
                if (given instanceof Handle handle) {
                    assertThat(pool.block(handle).extent()).isEqualTo(new Extent(at, size));
                    pointer = Math.max(pointer, at + size);
                    live.remove(handle);
                    live.add(random.nextInt(live.size() + 1), handle);
                }
            } else {
                pool.free(live.remove(random.nextInt(live.size())));
                pointer = live.isEmpty() ? 0 : pointer;
            }
            ArenaState view = pool.view();
            assertThat(view.pointer()).isEqualTo(pointer);
            assertThat(ArenaState.of(view.layout(), view.blocks(), pointer).holes())
                    .isEqualTo(view.holes());
        }
    }
}
