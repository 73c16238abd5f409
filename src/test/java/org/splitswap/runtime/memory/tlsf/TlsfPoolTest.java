package org.splitswap.runtime.memory.tlsf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

class TlsfPoolTest {
    /** The rules on one plain list of holes, oldest first, with no bitmap and no bit arithmetic. */
    private static final class PlainTlsf {
        final PoolLayout layout;
        final List<Extent> holes;

        PlainTlsf(PoolLayout layout) {
            this.layout = layout;
            holes = new ArrayList<>(layout.evenSegments());
        }

        static long boundaryBelow(long size) {
            long power = 256;
            while (2 * power <= size) {
                power *= 2;
            }
            return size - size % (power / 32);
        }

        Optional<Extent> allocate(long size) {
            Comparator<Extent> inList =
                    switch (layout.conventions().freeList()) {
                        case LIFO -> Comparator.comparingInt(hole -> -holes.indexOf(hole));
                        case FIFO -> Comparator.comparingInt(holes::indexOf);
                        default -> Comparator.comparingLong(Extent::offset);
                    };
            Optional<Extent> found = holes.stream()
                    .filter(hole -> boundaryBelow(hole.size()) >= size)
                    .min(Comparator.<Extent>comparingLong(hole -> boundaryBelow(hole.size()))
                            .thenComparing(inList));
            found.ifPresent(hole -> {
                holes.remove(hole);
                free(new Extent(hole.offset() + size, hole.size() - size));
            });
            return found.map(hole -> new Extent(hole.offset(), size));
        }

        Optional<Extent> resize(Extent old, long size) {
            Extent wanted = new Extent(old.offset(), size);
            Optional<Extent> above =
                    holes.stream().filter(hole -> touch(old, hole)).findFirst();
            if (size <= old.size()) {
                free(new Extent(wanted.end(), old.size() - size));
            } else if (above.isPresent() && above.get().end() >= wanted.end()) {
                holes.remove(above.get());
                free(new Extent(wanted.end(), above.get().end() - wanted.end()));
            } else {
                Optional<Extent> moved = allocate(size);
                moved.ifPresent(fresh -> free(old));
                return moved;
            }
            return Optional.of(wanted);
        }

        void free(Extent freed) {
            if (freed.size() > 0) {
                List<Extent> joined = Stream.concat(
                                Stream.of(freed),
                                holes.stream().filter(hole -> touch(hole, freed) || touch(freed, hole)))
                        .toList();
                holes.removeAll(joined);
                holes.add(new Extent(
                        joined.stream().mapToLong(Extent::offset).min().orElseThrow(),
                        joined.stream().mapToLong(Extent::size).sum()));
            }
        }

        boolean touch(Extent lower, Extent upper) {
            return lower.end() == upper.offset() && upper.offset() % layout.maxBlock() != 0;
        }
    }

    private static PoolLayout layout(
            long size, long maxBlock, Conventions.FreeList order, long header, long deviceAlignment) {
        return new PoolLayout(
                AllocatorKind.TLSF,
                size,
                1,
                maxBlock,
                new Conventions(header, 1, 0, OptionalLong.empty(), order, true, List.of(), Conventions.Half.LOWER),
                deviceAlignment);
    }

    /** A hole of exactly 1,000 bytes at 0, a block of 8, and the rest. */
    private static TlsfPool withAHoleOf1000(long size) {
        TlsfPool pool = new TlsfPool(layout(size, Sizes.G, Conventions.FreeList.ADDRESS, 0, 1), event -> {});
        Handle first = (Handle) pool.allocate("A", 1000);
        pool.allocate("B", 8);
        pool.free(first);
        return pool;
    }

    @Test
    void aRequestOf1000PassesOverAHoleOf1000AndOneOf992TakesIt() {
        TlsfPool pool = withAHoleOf1000(4096);
        assertThat(pool.view().holes()).startsWith(new Extent(0, 1000));
        assertThat(pool.block((Handle) pool.allocate("C", 1000)).extent()).isEqualTo(new Extent(1008, 1000));
        assertThat(pool.block((Handle) pool.allocate("D", 992)).extent()).isEqualTo(new Extent(0, 992));
    }

    @Test
    void aRequestFailsBesideAHoleThatWouldHoldIt() {
        assertThat(withAHoleOf1000(1008).allocate("C", 1000))
                .isEqualTo(new NoFit(NoFit.Reason.PASSED_OVER, 1000, 1000, 1000, 1000, false));
    }

    @Test
    void classesTileAllSizes() {
        assertThat(SizeClass.of(1000)).isEqualTo(new SizeClass(2, 30));
        assertThat(SizeClass.sureToHold(1000).least()).isEqualTo(1008);
        assertThat(SizeClass.of(255)).isEqualTo(new SizeClass(0, 31));
        for (long least = 0;
                least <= Limits.POOL_BYTES;
                least = SizeClass.of(least).most() + 1) {
            SizeClass own = SizeClass.of(least);
            assertThat(List.of(own.least(), PlainTlsf.boundaryBelow(own.most())))
                    .containsOnly(least);
            assertThat(SizeClass.sureToHold(least)).isEqualTo(own);
            assertThat(SizeClass.sureToHold(least + 1).least()).isEqualTo(own.most() + 1);
        }
    }

    @Property(seed = "15", tries = 40)
    void randomSequencesMatchThePlainRules(@ForAll long seed) {
        Random random = new Random(seed);
        PoolLayout layout = layout(
                500 + random.nextInt(40_000),
                2048L << random.nextInt(7),
                Conventions.FreeList.values()[random.nextInt(3)],
                4L * random.nextInt(2),
                1L << 2 * random.nextInt(4));
        List<PoolEvent> events = new ArrayList<>();
        TlsfPool pool = new TlsfPool(layout, events::add);
        PlainTlsf plain = new PlainTlsf(layout);
        List<Handle> live = new ArrayList<>();
        for (int turn = 0; turn < 200; turn++) {
            long bytes = 1 + random.nextInt(8 << random.nextInt(10));
            long size = (layout.needs(bytes) + 7) / 8 * 8;
            int choice = live.isEmpty() ? 0 : random.nextInt(6);
            if (choice < 3) {
                Optional<Extent> expected = plain.allocate(size);
                assertThat(pool.wouldFit(bytes)).isEqualTo(expected.isPresent());
                Allocation given = pool.allocate("b" + turn, bytes);
                assertThat(placeOf(given, pool)).isEqualTo(expected);
                if (given instanceof Handle handle) {
                    live.add(handle);
                }
            } else if (choice == 3) {
                Handle handle = live.get(random.nextInt(live.size()));
                Optional<Extent> expected = plain.resize(pool.block(handle).extent(), size);
                assertThat(placeOf(pool.resize(handle, bytes, Copier.NONE), pool))
                        .isEqualTo(expected);
            } else {
                Handle handle = live.remove(random.nextInt(live.size()));
                plain.free(pool.block(handle).extent());
                pool.free(handle);
            }
            assertThat(Set.copyOf(pool.view().holes())).isEqualTo(Set.copyOf(plain.holes));
        }
        // A state that is rebuilt from its parts, at any event, goes on to the same end.
        TlsfState state = TlsfState.empty(layout);
        for (PoolEvent event : events) {
            state = state.apply(event);
            if (random.nextInt(20) == 0) {
                state = TlsfState.of(layout, state.blocks(), state.lists().inOrderOfInsertion(), state.unfiled());
            }
        }
        assertThat(state.lists().inOrderOfInsertion())
                .isEqualTo(pool.view().lists().inOrderOfInsertion());
        assertThat(state.requestedBytes())
                .isEqualTo(live.stream()
                        .mapToLong(handle -> pool.block(handle).requested())
                        .sum());
    }

    private static Optional<Extent> placeOf(Allocation given, TlsfPool pool) {
        return given instanceof Handle handle ? Optional.of(pool.block(handle).extent()) : Optional.empty();
    }
}
