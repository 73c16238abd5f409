package org.splitswap.runtime.memory.buddy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.splitswap.base.trace.EventSink;
import org.splitswap.base.trace.Trace;
import org.splitswap.base.trace.TraceBuilder;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

class PoolPropertiesTest {
    /** The textbook algorithm on a plain list of free blocks, to run beside the tree. */
    private static final class PlainPool {
        final List<Extent> free = new ArrayList<>();
        final List<Extent> roots;
        final PoolLayout layout;
        final Conventions conventions;

        PlainPool(PoolLayout layout) {
            this.layout = layout;
            conventions = layout.conventions();
            for (long at = 0; at < layout.size(); at = free.get(free.size() - 1).end()) {
                free.add(new Extent(at, Math.min(layout.maxBlock(), Long.highestOneBit(layout.size() - at))));
            }
            roots = List.copyOf(free);
        }

        long sizeFor(long bytes) {
            long aligned = bytes;
            while (aligned % conventions.align() != 0) {
                aligned++;
            }
            long size = layout.minBlock();
            while (size < aligned + conventions.header()) {
                size *= 2;
            }
            return size;
        }

        Optional<Extent> allocate(long size) {
            return free.stream()
                    .filter(block -> block.size() >= size)
                    .min(Comparator.comparingLong(Extent::size))
                    .map(block -> {
                        free.remove(block);
                        return cut(block, size, conventions.keep() == Conventions.Half.UPPER);
                    });
        }

        Extent cut(Extent block, long size, boolean keepUpper) {
            long offset = block.offset();
            for (long half = block.size() / 2; half >= size; half /= 2) {
                list(new Extent(keepUpper ? offset : offset + half, half));
                offset += keepUpper ? half : 0;
            }
            return new Extent(offset, size);
        }

        void list(Extent block) {
            free.add(conventions.freeList() == Conventions.FreeList.LIFO ? 0 : free.size(), block);
            if (conventions.freeList() == Conventions.FreeList.ADDRESS) {
                free.sort(Comparator.comparingLong(Extent::offset));
            }
        }

        void free(Extent block) {
            if (!roots.contains(block) && free.remove(new Extent(block.offset() ^ block.size(), block.size()))) {
                free(new Extent(block.offset() - block.offset() % (2 * block.size()), 2 * block.size()));
            } else {
                list(block);
            }
        }
    }

    @Property(seed = "2", tries = 90)
    void randomSequencesMatchThePlainPoolAndKeepTheInvariants(@ForAll long seed) {
        Random random = new Random(seed);
        Conventions conventions = random.nextInt(4) == 0
                ? Conventions.USUAL
                : new Conventions(
                        random.nextInt(9),
                        1 + random.nextInt(6),
                        random.nextInt(1000),
                        OptionalLong.empty(),
                        Conventions.FreeList.values()[random.nextInt(3)],
                        true,
                        List.of(),
                        Conventions.Half.values()[random.nextInt(2)]);
        PoolLayout layout = new PoolLayout(
                AllocatorKind.BUDDY,
                64 + random.nextInt(5000),
                1L << random.nextInt(4),
                64L << random.nextInt(7),
                conventions,
                1);
        BuddyPool pool = new BuddyPool(layout, event -> {});
        PlainPool plain = new PlainPool(layout);
        List<Handle> live = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            if (!live.isEmpty() && random.nextInt(5) < 2) {
                Handle handle = live.remove(random.nextInt(live.size()));
                plain.free(pool.block(handle).extent());
                pool.free(handle);
            } else if (!live.isEmpty() && random.nextInt(8) == 0) {
                Block block = pool.block(live.get(random.nextInt(live.size())));
                long bytes = 1 + random.nextLong(block.requested());
                pool.resize(block.handle(), bytes, Copier.NONE);
                assertThat(pool.block(block.handle()).extent())
                        .isEqualTo(plain.cut(block.extent(), plain.sizeFor(bytes), false));
            } else {
                long bytes = 1 + random.nextInt(1 << random.nextInt(10));
                Optional<Extent> given = Optional.empty();
                if (pool.allocate("x", bytes) instanceof Handle handle) {
                    live.add(handle);
                    given = Optional.of(pool.block(handle).extent());
                }
                assertThat(given).isEqualTo(plain.allocate(plain.sizeFor(bytes)));
            }
            assertThat(new HashSet<>(pool.view().holes())).isEqualTo(new HashSet<>(plain.free));
            long size = layout.minBlock() << random.nextInt(7);
            List<Extent> list =
                    plain.free.stream().filter(block -> block.size() == size).toList();
            assertThat(pool.view().freeList(size, Integer.MAX_VALUE))
                    .isEqualTo(list)
                    .hasSize(pool.view().freeCount(size));
            assertTiled(pool.view());
        }
        live.forEach(pool::free);
        assertThat(pool.view().holes()).isEqualTo(plain.roots);
    }

    @Property(seed = "3", tries = 10)
    void seekingEqualsReplayingFromTheStart(@ForAll long seed) {
        Random random = new Random(seed);
        PoolLayout layout = new PoolLayout(3000, 4, 1024);
        TraceBuilder<BuddyState> traceBuilder =
                new TraceBuilder<>(BuddyState.empty(layout), (state, event) -> state.apply((PoolEvent) event));
        BuddyPool pool = new BuddyPool(
                layout, event -> traceBuilder.add(traceBuilder.newCause(0), EventSink.Phase.DECIDING, event));
        for (int i = 0; i < 200; i++) {
            List<Block> blocks = pool.view().blocks();
            if (!blocks.isEmpty() && random.nextBoolean()) {
                pool.free(blocks.get(random.nextInt(blocks.size())).handle());
            } else {
                pool.allocate("x" + i, 1 + random.nextInt(300));
            }
        }
        Trace<BuddyState> trace = traceBuilder.seal();
        BuddyState replayed = BuddyState.empty(layout);
        for (int cursor = 0; cursor < trace.size(); cursor++) {
            replayed = replayed.apply((PoolEvent) trace.get(cursor).event());
            assertThat(trace.stateAt(cursor).blocks()).isEqualTo(replayed.blocks());
            assertThat(trace.stateAt(cursor).holes()).isEqualTo(replayed.holes());
        }
        assertThat(replayed.blocks()).isEqualTo(pool.view().blocks());
    }

    private static void assertTiled(BuddyState state) {
        List<Extent> all = new ArrayList<>(state.holes());
        state.blocks().forEach(block -> all.add(block.extent()));
        all.sort(Comparator.comparingLong(Extent::offset));
        long at = 0;
        for (Extent extent : all) {
            assertThat(extent.offset()).isEqualTo(at);
            at = extent.end();
        }
        assertThat(at).isEqualTo(state.layout().size());
        assertThat(state.freeBytes())
                .isEqualTo(state.holes().stream().mapToLong(Extent::size).sum());
        assertThat(state.roundingBytes())
                .isEqualTo(state.blocks().stream().mapToLong(Block::rounding).sum());
    }
}
