package org.splitswap.runtime.memory.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.BadInputException;
import org.splitswap.base.Limits;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

class FitPoolTest {
    private final List<PoolEvent> events = new ArrayList<>();

    private static Conventions conventions(Conventions.FreeList order, boolean coalesce, List<Long> holes) {
        return new Conventions(0, 1, 0, OptionalLong.empty(), order, coalesce, holes, Conventions.Half.LOWER);
    }

    private FitPool pool(AllocatorKind fit, long size, Conventions conventions) {
        return new FitPool(new PoolLayout(fit, size, 1, Limits.POOL_BYTES, conventions, 1), events::add);
    }

    private static List<Handle> fill(FitPool pool, long... sizes) {
        return LongStream.of(sizes)
                .mapToObj(size -> (Handle) pool.allocate("b" + size, size))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "FIRST_FIT, 500 600 288 fails, 2 5 2",
        "BEST_FIT, 300 500 200 600, 5 5 5 5",
        "WORST_FIT, 600 500 388 fails, 5 5 5",
        "NEXT_FIT, 500 600 183 fails, 2 4 1"
    })
    void theTextbooksTable(AllocatorKind fit, String holes, String searched) {
        Conventions given = conventions(Conventions.FreeList.ADDRESS, true, List.of(100L, 500L, 200L, 300L, 600L));
        FitPool pool = pool(fit, GivenHoles.poolSize(given, 1), given);
        List<String> taken = new ArrayList<>();
        List<String> looked = new ArrayList<>();
        for (long size : List.of(212L, 417L, 112L, 426L)) {
            pool.allocate("P", size);
            if (events.get(events.size() - 1) instanceof PoolEvent.Allocate allocate) {
                taken.add(String.valueOf(allocate.hole()));
                looked.add(String.valueOf(allocate.searched()));
            } else {
                taken.add("fails");
            }
        }
        assertThat(String.join(" ", taken)).isEqualTo(holes);
        assertThat(String.join(" ", looked)).isEqualTo(searched);
    }

    @Test
    void theUsedMemoryBetweenGivenHolesIsNoBlockAndNeverMoves() {
        FitPool pool = pool(
                AllocatorKind.FIRST_FIT, 400, conventions(Conventions.FreeList.ADDRESS, true, List.of(100L, 200L)));
        assertThat(pool.view().blocks()).isEmpty();
        assertThat(pool.view().allocatedBytes()).isZero();
        assertThat(pool.allocate("A", 250)).isEqualTo(new NoFit(NoFit.Reason.SCATTERED, 250, 250, 300, 200, false));
        pool.free(fill(pool, 150).get(0));
        assertThat(pool.view().holes()).containsExactly(new Extent(0, 100), new Extent(200, 200));
    }

    @Test
    void aPoolTooSmallForItsHolesIsRefused() {
        assertThatThrownBy(() -> pool(
                        AllocatorKind.FIRST_FIT,
                        300,
                        conventions(Conventions.FreeList.ADDRESS, true, List.of(100L, 200L))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("too small for its holes");
    }

    @Test
    void aRequestIsAlignedAndThenGetsItsHeader() {
        FitPool pool = pool(
                AllocatorKind.BEST_FIT,
                100,
                new Conventions(
                        4,
                        8,
                        1000,
                        OptionalLong.empty(),
                        Conventions.FreeList.ADDRESS,
                        true,
                        List.of(),
                        Conventions.Half.LOWER));
        assertThat(fill(pool, 3, 9))
                .extracting(handle -> pool.block(handle).extent())
                .containsExactly(new Extent(0, 12), new Extent(12, 20));
    }

    @Test
    void blocksSlideDownOnEitherSideOfOneThatCannotMove() {
        FitPool pool = pool(AllocatorKind.FIRST_FIT, 100, Conventions.USUAL);
        List<Handle> low = fill(pool, 10, 20, 10);
        pool.allocate(new BlockRequest("fixed", 10, true, 0));
        List<Handle> high = fill(pool, 15, 25);
        List.of(low.get(0), low.get(2), high.get(0)).forEach(pool::free);
        assertThat(pool.explainNoFit(25).defragmentingHelps()).isTrue();
        assertThat(pool.explainNoFit(26).defragmentingHelps()).isFalse();

        new AutoDefragPool(pool, OptionalDouble.empty(), Copier.NONE).defragment(PoolEvent.Trigger.BY_HAND);
        assertThat(pool.view().blocks()).extracting(Block::offset).containsExactly(0L, 40L, 50L);
        assertThat(pool.view().holes()).containsExactly(new Extent(20, 20), new Extent(75, 25));
    }

    @Test
    void defragmentingJoinsHolesThatFreesLeftApart() {
        FitPool pool = pool(AllocatorKind.FIRST_FIT, 100, conventions(Conventions.FreeList.LIFO, false, List.of()));
        fill(pool, 30, 30, 30).forEach(pool::free);
        assertThat(pool.view().freeList().all()).extracting(Extent::offset).containsExactly(60L, 30L, 0L, 90L);
        assertThat(new AutoDefragPool(pool, OptionalDouble.of(1), Copier.NONE).allocate("A", 100))
                .isInstanceOf(Handle.class);
    }

    @Test
    void aBlockGrowsIntoTheHoleAfterItAndOtherwiseMoves() {
        FitPool pool = pool(AllocatorKind.FIRST_FIT, 100, Conventions.USUAL);
        List<Handle> blocks = fill(pool, 10, 10, 10);
        pool.free(blocks.get(1));
        pool.resize(blocks.get(0), 20, Copier.NONE);
        assertThat(pool.block(blocks.get(0)).extent()).isEqualTo(new Extent(0, 20));
        pool.resize(blocks.get(0), 21, Copier.NONE);
        pool.resize(blocks.get(0), 5, Copier.NONE);
        assertThat(pool.view().holes()).containsExactly(new Extent(0, 20), new Extent(35, 65));
    }

    static Stream<PoolLayout> layouts() {
        List<PoolLayout> all = new ArrayList<>();
        for (AllocatorKind fit :
                Stream.of(AllocatorKind.values()).filter(AllocatorKind::isFit).toList()) {
            for (Conventions.FreeList order : Conventions.FreeList.values()) {
                all.add(new PoolLayout(fit, 300, 1, 128, conventions(order, true, List.of()), 1));
                all.add(new PoolLayout(fit, 300, 1, 512, conventions(order, false, List.of()), 1));
                all.add(new PoolLayout(fit, 300, 1, 512, conventions(order, true, List.of(40L, 90L, 40L, 20L)), 1));
            }
        }
        return all.stream();
    }

    @Test
    void everyFitAndOrderAgreesWithAPlainListEvenOnceStoredAndRestored() {
        layouts().forEach(layout -> {
            Random random = new Random(layout.size());
            FitPool pool = new FitPool(layout, events::add);
            PlainFit plain = new PlainFit(layout);
            List<Handle> live = new ArrayList<>();
            for (int step = 0; step < 250; step++) {
                FitState before = pool.view();
                events.clear();
                if (live.isEmpty() || random.nextInt(100) < 55) {
                    long size = 1 + random.nextInt(12);
                    Optional<PlainFit.Found> found = Optional.empty();
                    if (pool.allocate("x", size) instanceof Handle handle
                            && events.get(2) instanceof PoolEvent.Allocate made) {
                        live.add(handle);
                        found = Optional.of(new PlainFit.Found(made.block().offset(), made.hole(), made.searched()));
                    }
                    assertThat(found).as("%s", layout).isEqualTo(plain.allocate(size));
                } else {
                    Handle handle = live.remove(random.nextInt(live.size()));
                    plain.free(pool.block(handle).extent());
                    pool.free(handle);
                }
                assertThat(pool.view().freeList().all()).as("%s", layout).isEqualTo(plain.list);
                if (step % 10 == 0) {
                    FitState restored = FitState.of(
                            layout, before.blocks(), before.freeList().all(), before.rover());
                    for (PoolEvent event : events) {
                        restored = restored.apply(event);
                    }
                    assertThat(restored.freeList().all()).isEqualTo(plain.list);
                }
            }
        });
    }

    @Test
    void resizingAndDefragmentingKeepTheListAndTheMapAlike() {
        layouts().forEach(layout -> {
            Random random = new Random(7);
            FitPool pool = new FitPool(layout, event -> {});
            AutoDefragPool moving = new AutoDefragPool(pool, OptionalDouble.empty(), Copier.NONE);
            List<Handle> live = new ArrayList<>();
            for (int step = 0; step < 120; step++) {
                int dice = live.isEmpty() ? 0 : random.nextInt(20);
                if (dice < 10
                        && pool.allocate(new BlockRequest("x", 1 + random.nextInt(20), dice == 1, 0))
                                instanceof Handle handle) {
                    live.add(handle);
                } else if (dice >= 10 && dice < 16) {
                    pool.free(live.remove(random.nextInt(live.size())));
                } else if (dice >= 16 && dice < 19 && !pool.block(live.get(0)).reserved()) {
                    pool.resize(live.get(0), 1 + random.nextInt(30), Copier.NONE);
                } else if (dice == 19) {
                    assertThat(moving.defragment(PoolEvent.Trigger.BY_HAND).largestAfter())
                            .isEqualTo(pool.view().largestFree());
                }
                FitState view = pool.view();
                if (layout.allocator() == AllocatorKind.BEST_FIT && view.largestFree() > 0) {
                    long least =
                            view.holes().stream().mapToLong(Extent::size).min().orElseThrow();
                    Handle probe = (Handle) pool.allocate("probe", 1);
                    assertThat(view.holeAt(pool.block(probe).offset()).size()).isEqualTo(least);
                    live.add(probe);
                }
                FitState whole =
                        FitState.of(layout, view.blocks(), view.freeList().all(), view.rover());
                assertThat(whole.holes()).isEqualTo(view.holes());
                assertThat(whole.requestedBytes()).isEqualTo(view.requestedBytes());
            }
        });
    }
}
