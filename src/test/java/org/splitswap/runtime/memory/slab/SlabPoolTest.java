package org.splitswap.runtime.memory.slab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.Patch;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.buddy.BuddyPool;

class SlabPoolTest {
    /** The rules on plain arrays, with a search wherever one will do. */
    private static final class PlainSlabs {
        record Page(long offset, long size, BitSet used) {}

        final BuddyPool buddy;
        final long page;
        final Map<Long, Handle> taken = new HashMap<>();
        final List<Page> slabs = new ArrayList<>();

        PlainSlabs(PoolLayout layout) {
            page = layout.minBlock();
            buddy = new BuddyPool(new PoolLayout(layout.size(), page, layout.maxBlock()), event -> {});
        }

        Optional<Extent> allocate(long bytes) {
            OptionalLong sizeClass = LongStream.of(8, 16, 32, 64, 96, 128, 192, 256, 512, 1024, 2048)
                    .filter(size -> size >= bytes && 2 * size <= page)
                    .findFirst();
            if (sizeClass.isEmpty()) {
                return pages(Math.max(page, bytes));
            }
            long size = sizeClass.getAsLong();
            Optional<Page> slab = slabs.stream()
                    .filter(one -> one.size() == size && one.used().cardinality() < page / size)
                    .min(Comparator.<Page, Boolean>comparing(one -> one.used().isEmpty())
                            .thenComparingLong(Page::offset));
            if (slab.isEmpty()) {
                slab = pages(page).map(fresh -> new Page(fresh.offset(), size, new BitSet()));
                slab.ifPresent(slabs::add);
            }
            return slab.map(one -> {
                int index = one.used().nextClearBit(0);
                one.used().set(index);
                return new Extent(one.offset() + index * size, size);
            });
        }

        Optional<Extent> pages(long bytes) {
            if (!buddy.wouldFit(bytes) && bytes <= buddy.view().layout().maxBlock()) {
                reap();
            }
            if (!(buddy.allocate("", bytes) instanceof Handle handle)) {
                return Optional.empty();
            }
            taken.put(buddy.block(handle).offset(), handle);
            return Optional.of(buddy.block(handle).extent());
        }

        void reap() {
            slabs.stream().filter(slab -> slab.used().isEmpty()).forEach(slab -> buddy.free(taken.get(slab.offset())));
            slabs.removeIf(slab -> slab.used().isEmpty());
        }

        void free(Extent block) {
            slabs.stream()
                    .filter(slab -> slab.offset() == block.offset() / page * page)
                    .findFirst()
                    .ifPresentOrElse(
                            slab -> slab.used().clear((int) (block.offset() % page / slab.size())),
                            () -> buddy.free(taken.get(block.offset())));
        }
    }

    private final List<PoolEvent> events = new ArrayList<>();

    private SlabPool pool(long size) {
        return new SlabPool(new PoolLayout(AllocatorKind.SLAB, size, 4096, Sizes.G, Conventions.USUAL, 1), events::add);
    }

    private List<String> eventNames() {
        return events.stream().map(event -> event.getClass().getSimpleName()).toList();
    }

    @Test
    void theClassesAreLinuxs() {
        assertThat(new SlabClasses(4096).all())
                .containsExactly(8L, 16L, 32L, 64L, 96L, 128L, 192L, 256L, 512L, 1024L, 2048L);
        assertThat(new SlabClasses(8).all()).isEmpty();
    }

    @Test
    void aPageHolds42ObjectsOf96Bytes() {
        SlabPool pool = pool(16 * Sizes.K);
        List<Long> offsets = IntStream.range(0, 43)
                .mapToObj(index ->
                        pool.block((Handle) pool.allocate("o" + index, 90)).offset())
                .toList();
        assertThat(offsets).endsWith(41 * 96L, 4096L);
        assertThat(pool.view().slabs()).extracting(Slab::fill).containsExactly(Slab.Fill.FULL, Slab.Fill.PARTIAL);
        assertThat(pool.view().holes()).startsWith(new Extent(4032, 64));
    }

    @Test
    void theBuddyPoolsSplitsAndMergesAreEventsToo() {
        SlabPool pool = pool(8 * Sizes.K);
        pool.free((Handle) pool.allocate("A", 10));
        assertThat(eventNames()).containsExactly("RoundUp", "Lookup", "Split", "Grow", "Allocate", "Free");
        events.clear();
        assertThat(pool.wouldFit(5000)).isTrue();
        pool.allocate("B", 5000);
        assertThat(eventNames()).containsExactly("RoundUp", "Reap", "BuddyTest", "Merge", "BuddyTest", "Allocate");
    }

    @Test
    void oneObjectKeepsAPageFromEveryOtherClass() {
        SlabPool pool = pool(4 * Sizes.K);
        pool.allocate("A", 8);
        assertThat(pool.allocate("B", 16)).isEqualTo(new NoFit(NoFit.Reason.HELD_IN_SLABS, 16, 16, 4088, 8, false));
    }

    @Test
    void aBlockStaysWhereItIsWhileItIsLargeEnough() {
        SlabPool pool = pool(64 * Sizes.K);
        Handle large = (Handle) pool.allocate("A", 16 * Sizes.K);
        Handle small = (Handle) pool.allocate("B", 70);
        pool.resize(large, 10, Copier.NONE);
        pool.resize(small, 10, Copier.NONE);
        assertThat(pool.view().blocks())
                .extracting(Block::extent)
                .containsExactly(new Extent(0, 4096), new Extent(16 * Sizes.K, 96));
        pool.resize(small, 97, Copier.NONE);
        assertThat(pool.block(small).extent()).isEqualTo(new Extent(4096, 128));
        assertThat(pool.view().requestedBytes()).isEqualTo(107);
    }

    @Property(seed = "15", tries = 30)
    void randomSequencesMatchThePlainRules(@ForAll long seed) {
        Random random = new Random(seed);
        long page = 128L << random.nextInt(5);
        PoolLayout layout = new PoolLayout(
                AllocatorKind.SLAB,
                page * (1 + random.nextInt(24)),
                page,
                page << random.nextInt(6),
                Conventions.USUAL,
                1L << 2 * random.nextInt(4));
        List<PoolEvent> log = new ArrayList<>();
        SlabPool pool = new SlabPool(layout, log::add);
        PlainSlabs plain = new PlainSlabs(layout);
        List<Handle> live = new ArrayList<>();
        for (int turn = 0; turn < 200; turn++) {
            int choice = live.isEmpty() ? 0 : random.nextInt(40);
            if (choice < 22) {
                long bytes = 1 + random.nextLong(4 * page >> random.nextInt(7));
                Optional<Extent> expected = plain.allocate(layout.needs(bytes));
                assertThat(pool.wouldFit(bytes)).isEqualTo(expected.isPresent());
                if (pool.allocate("b" + turn, bytes) instanceof Handle handle) {
                    assertThat(expected).contains(pool.block(handle).extent());
                    assertThat(pool.block(handle).offset() % layout.deviceAlignment())
                            .isZero();
                    live.add(handle);
                } else {
                    assertThat(expected).isEmpty();
                }
            } else if (choice == 22) {
                plain.reap();
                pool.emptyCache();
            } else {
                Handle handle = live.remove(random.nextInt(live.size()));
                plain.free(pool.block(handle).extent());
                pool.free(handle);
            }
            assertThat(pool.view().pages().holes()).isEqualTo(plain.buddy.view().holes());
        }
        SlabState end = pool.view();
        assertThat(end.holes().stream().mapToLong(Extent::size).sum()).isEqualTo(end.freeBytes());
        assertThat(end.holes().stream().mapToLong(Extent::size).max().orElse(0)).isEqualTo(end.largestFree());
        for (long grain = 1; grain < 2 * layout.size(); grain *= 7) {
            List<Patch> patches = end.patches(new Extent(0, layout.size()), grain);
            assertThat(patches.stream().mapToLong(Patch::freeBytes).sum()).isEqualTo(end.freeBytes());
            assertThat(patches.stream()
                            .mapToLong(patch -> patch.extent().size())
                            .sum())
                    .isEqualTo(layout.size());
        }
        // A state that is rebuilt from its parts, at any event, goes on to the same end.
        SlabState state = SlabState.empty(layout);
        for (PoolEvent event : log) {
            state = state.apply(event);
            if (random.nextInt(20) == 0) {
                state = SlabState.of(
                        layout,
                        state.slabs().stream()
                                .map(slab -> new SlabEvent.Grow(slab.page(), slab.objectSize()))
                                .toList(),
                        state.blocks(),
                        state.pages().holes());
            }
        }
        assertThat(state.holes()).isEqualTo(end.holes());
        assertThat(state.requestedBytes()).isEqualTo(end.requestedBytes());
    }
}
