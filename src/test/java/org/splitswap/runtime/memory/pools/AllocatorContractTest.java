package org.splitswap.runtime.memory.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.PoolSpec;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.Allocator;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.DefragPlan;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;
import org.splitswap.runtime.memory.PoolView;

/** What every allocator promises, under any conventions, segments and device. */
class AllocatorContractTest {
    private static final int POOLS = 25;
    private static final int OPERATIONS = 80;

    @ParameterizedTest
    @EnumSource(AllocatorKind.class)
    void randomOperationsKeepTheContract(AllocatorKind kind) {
        for (int seed = 0; seed < POOLS; seed++) {
            Random random = new Random(31L * seed + kind.ordinal());
            PoolLayout layout = layout(kind, random);
            Trial trial = new Trial(layout, random);
            assertThatCode(trial::run).as("seed %d: %s", seed, layout).doesNotThrowAnyException();
        }
    }

    @ParameterizedTest
    @EnumSource(AllocatorKind.class)
    void aKindKnowsWhatItsAllocatorOffers(AllocatorKind kind) {
        Allocator<?> pool = Allocators.create(layout(kind, new Random(1)), event -> {});

        assertThat(pool.defragmenter().isPresent()).isEqualTo(kind.movesBlocks());
        assertThat(pool.emptyCache()).isEqualTo(kind.keepsCache());
    }

    /** Every key is drawn, and those that do not apply are left aside. */
    private static PoolLayout layout(AllocatorKind kind, Random random) {
        long unit = kind == AllocatorKind.PYTORCH ? Sizes.M : Sizes.K;
        Conventions conventions = new Conventions(
                pick(random, 0L, 0L, 4L, 16L),
                pick(random, 1L, 1L, 8L, 12L),
                pick(random, 0L, 1000L),
                OptionalLong.empty(),
                pick(random, Conventions.FreeList.values()),
                random.nextInt(4) > 0,
                kind.isFit() && random.nextInt(3) == 0
                        ? random.longs(6, 1, 20 * unit).boxed().toList()
                        : List.of(),
                pick(random, Conventions.Half.values()));
        OptionalLong size = conventions.holes().isEmpty()
                ? OptionalLong.of(unit * (40 + random.nextInt(100)) + pick(random, 0, 100))
                : OptionalLong.empty();
        return new PoolSpec(size, OptionalLong.empty(), OptionalLong.empty(), OptionalDouble.empty(), kind, conventions)
                .withAllocator(kind)
                .layout(
                        LongStream.empty(),
                        pick(random, 32 * unit, Limits.POOL_BYTES),
                        pick(random, 1L, 1L, 128L, 512L));
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... options) {
        return options[random.nextInt(options.length)];
    }

    /** One pool, and beside it what its callers know: what each asked for, and where its bytes have been copied to. */
    private static final class Trial {
        private final PoolLayout layout;
        private final Random random;
        private final Allocator<?> pool;
        private final AutoDefragPool moving;
        private final List<PoolEvent> events = new ArrayList<>();
        private final List<Handle> live = new ArrayList<>();
        private final Map<String, Long> places = new HashMap<>();
        private final Map<String, Long> asked = new HashMap<>();
        private PoolView replayed;

        Trial(PoolLayout layout, Random random) {
            this.layout = layout;
            this.random = random;
            pool = Allocators.create(layout, events::add);
            moving = new AutoDefragPool(pool, OptionalDouble.empty(), this::copy);
            replayed = Allocators.start(layout);
        }

        void run() {
            for (int number = 0; number < OPERATIONS; number++) {
                int choice = live.isEmpty() ? 0 : random.nextInt(12);
                if (choice < 6) {
                    allocate("b" + number);
                } else if (choice == 6) {
                    gather();
                } else {
                    change(live.get(random.nextInt(live.size())), choice);
                }
                check();
            }
            List.copyOf(pool.held()).forEach(pool::release);
            List.copyOf(live).forEach(this::free);
            pool.emptyCache();
            check();
            assertThat(pool.view().freeBytes())
                    .isEqualTo(Allocators.start(layout).freeBytes());
        }

        private void allocate(String name) {
            long bytes = someBytes();
            boolean foreseen = pool.wouldFit(bytes);
            Allocation given = pool.allocate(new BlockRequest(name, bytes, random.nextInt(10) == 0, 0));
            assertThat(given instanceof Handle).as("wouldFit(%d)", bytes).isEqualTo(foreseen);
            assertThat(events.get(0))
                    .isEqualTo(new PoolEvent.RoundUp(name, bytes, pool.view().blockSizeFor(bytes)));
            if (given instanceof Handle handle) {
                live.add(handle);
                places.put(name, pool.block(handle).offset());
                asked.put(name, bytes);
            } else {
                assertThat(events).endsWith(new PoolEvent.OutOfMemory(name, (NoFit) given));
                assertThat(pool.explainNoFit(bytes).reason()).isEqualTo(((NoFit) given).reason());
            }
        }

        private void gather() {
            if (pool.defragmenter().isEmpty()) {
                pool.emptyCache();
                return;
            }
            long before = pool.view().largestFree();
            DefragPlan plan = moving.defragment(PoolEvent.Trigger.BY_HAND);
            assertThat(pool.view().largestFree()).isEqualTo(plan.gains() ? plan.largestAfter() : before);
        }

        private void change(Handle handle, int choice) {
            Block block = pool.block(handle);
            if (pool.held().contains(handle)) {
                pool.release(handle);
            } else if (choice == 7) {
                pool.hold(handle);
            } else if (choice == 8 && !block.reserved()) {
                long bytes = someBytes();
                if (moving.resize(handle, bytes) instanceof Handle same) {
                    assertThat(same).isEqualTo(handle);
                    asked.put(block.name(), bytes);
                }
            } else {
                free(handle);
            }
        }

        private void free(Handle handle) {
            places.remove(pool.block(handle).name());
            asked.remove(pool.block(handle).name());
            live.remove(handle);
            pool.free(handle);
        }

        private void copy(Copier.Copy copy) {
            assertThat(places.put(copy.name(), copy.to())).isEqualTo(copy.from());
            assertThat(live.stream()
                            .map(pool::block)
                            .filter(block -> block.reserved() || pool.held().contains(block.handle()))
                            .map(Block::name))
                    .doesNotContain(copy.name());
        }

        private long someBytes() {
            return 1 + random.nextLong(Math.max(1, layout.size() >> (1 + random.nextInt(11))));
        }

        private void check() {
            events.forEach(event -> replayed = replayed.apply(event));
            events.clear();
            PoolView view = pool.view();
            List<Block> blocks = view.blocks();
            assertThat(replayed.blocks()).isEqualTo(blocks);
            assertThat(replayed.holes()).isEqualTo(view.holes());
            assertThat(Set.copyOf(blocks))
                    .isEqualTo(live.stream().map(pool::block).collect(Collectors.toSet()));
            assertThat(blocks.stream().collect(Collectors.toMap(Block::name, Block::offset)))
                    .isEqualTo(places);
            assertThat(blocks.stream().collect(Collectors.toMap(Block::name, Block::requested)))
                    .isEqualTo(asked);
            assertThat(blocks)
                    .allMatch(block -> block.size() >= layout.needs(block.requested()), "as large as needed")
                    .allMatch(
                            block -> (block.offset()
                                                    - view.segmentAt(block.offset())
                                                            .offset())
                                            % layout.deviceAlignment()
                                    == 0,
                            "aligned");
            assertThat(view.allocatedBytes())
                    .isEqualTo(blocks.stream().mapToLong(Block::size).sum());
            assertThat(view.requestedBytes())
                    .isEqualTo(blocks.stream().mapToLong(Block::requested).sum());
            assertThat(view.largestFree()).isBetween(0L, view.freeBytes());
            assertThat(view.fragmentation()).isBetween(0.0, 1.0);
            checkAddresses(view, blocks);
        }

        private void checkAddresses(PoolView view, List<Block> blocks) {
            List<Extent> pieces = Stream.concat(blocks.stream().map(Block::extent), view.holes().stream())
                    .sorted(Comparator.comparingLong(Extent::offset))
                    .toList();
            assertThat(IntStream.range(1, pieces.size())
                            .filter(at ->
                                    pieces.get(at - 1).end() > pieces.get(at).offset())
                            .boxed())
                    .as("overlaps")
                    .isEmpty();
            assertThat(pieces)
                    .allMatch(
                            piece -> piece.end()
                                    <= view.segmentAt(piece.offset()).end(),
                            "within a segment");
            assertThat(view.segments())
                    .allMatch(segment -> segment.size() <= layout.maxBlock(), "no larger than a buffer");
            assertThat(view.segments().stream().mapToLong(Extent::size).sum())
                    .isEqualTo(view.reservedBytes())
                    .isLessThanOrEqualTo(layout.size());
            assertThat(view.patches(new Extent(0, Limits.ADDRESS), 0).stream()
                            .flatMap(patch -> patch.block().stream())
                            .toList())
                    .isEqualTo(blocks);
        }
    }
}
