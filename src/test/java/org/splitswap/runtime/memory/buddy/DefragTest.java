package org.splitswap.runtime.memory.buddy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.splitswap.base.Sizes.K;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.runtime.memory.Allocation;
import org.splitswap.runtime.memory.AutoDefragPool;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Copier;
import org.splitswap.runtime.memory.DefragPlan;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

class DefragTest {
    private final List<Copier.Copy> copies = new ArrayList<>();
    private final List<PoolEvent> events = new ArrayList<>();

    private AutoDefragPool autoDefragPool(PoolLayout layout, OptionalDouble threshold) {
        return new AutoDefragPool(new BuddyPool(layout, events::add), threshold, copies::add);
    }

    @Test
    void theLightestBuddyIsVacatedIntoTheLowestHole() {
        AutoDefragPool autoDefragPool = autoDefragPool(PoolLayout.of(32, 1), OptionalDouble.empty());
        // Three holes of 4, at 4, 12 and 20, whose buddies hold 4, 2 and 4.
        List<Handle> blocks = Stream.of(4, 4, 2, 2, 4, 4, 4, 8)
                .map(bytes -> (Handle) autoDefragPool.allocate("b" + events.size(), bytes))
                .toList();
        Stream.of(1, 3, 4, 6).map(blocks::get).forEach(autoDefragPool::free);
        autoDefragPool.defragment(PoolEvent.Trigger.BY_HAND);

        assertThat(copies).extracting(Copier.Copy::from, Copier.Copy::to).containsExactly(tuple(8L, 4L));
        assertThat(autoDefragPool.pool().block(blocks.get(2)).offset()).isEqualTo(4);
        assertThat(autoDefragPool.pool().view().movedBytes()).isEqualTo(2);
    }

    @Test
    void aFreeRootIsOnlyADestination() {
        AutoDefragPool autoDefragPool = autoDefragPool(PoolLayout.of(3 * K, K), OptionalDouble.empty());
        Handle inSmallRoot = (Handle) autoDefragPool.allocate("A", K);
        Handle other = (Handle) autoDefragPool.allocate("B", K);
        autoDefragPool.free(inSmallRoot);
        autoDefragPool.defragment(PoolEvent.Trigger.BY_HAND);

        assertThat(autoDefragPool.pool().block(other).offset()).isEqualTo(2 * K);
    }

    @Test
    void shrinkingStaysInPlaceGrowingCopiesAndFailureKeepsTheOldBlock() {
        AutoDefragPool autoDefragPool = autoDefragPool(PoolLayout.of(16, 1), OptionalDouble.empty());
        Handle handle = (Handle) autoDefragPool.allocate("A", 8);
        autoDefragPool.resize(handle, 2);
        assertThat(autoDefragPool.pool().view().holes())
                .extracting(Extent::size)
                .containsExactly(2L, 4L, 8L);
        assertThat(copies).isEmpty();

        assertThat(autoDefragPool.resize(handle, 7)).isEqualTo(handle);
        assertThat(copies).containsExactly(new Copier.Copy("A", 0, 8, 2, false));
        assertThat(autoDefragPool.resize(handle, 9)).isInstanceOf(NoFit.class);
        assertThat(autoDefragPool.pool().view().blocks())
                .containsExactly(new Block(handle, "A", new Extent(8, 8), 7, false));
    }

    @ParameterizedTest
    @CsvSource({"0.3,THRESHOLD", "0.9,SCATTERED"})
    void autoDefragActsAfterAFreeOrBeforeASecondTry(double threshold, PoolEvent.Trigger trigger) {
        AutoDefragPool autoDefragPool = autoDefragPool(PoolLayout.of(4, 1), OptionalDouble.of(threshold));
        List<Handle> blocks = Stream.of("A", "B", "C", "D")
                .map(name -> (Handle) autoDefragPool.allocate(name, 1))
                .toList();
        autoDefragPool.free(blocks.get(1));
        autoDefragPool.free(blocks.get(2));

        assertThat(autoDefragPool.allocate("E", 2)).isInstanceOf(Handle.class);
        assertThat(events)
                .filteredOn(PoolEvent.Defrag.class::isInstance)
                .containsExactly(new PoolEvent.Defrag(trigger, 0.5, 1, 1, 1, 2));
    }

    @Property(seed = "5", tries = 150)
    void defragmentingEndsAtZeroUnlessBlocksAreHeldAndNeverMovesThose(@ForAll long seed, @ForAll boolean withHolds) {
        Random random = new Random(seed);
        copies.clear();
        AutoDefragPool autoDefragPool = autoDefragPool(
                new PoolLayout(200 + random.nextInt(3000), 1L << random.nextInt(3), 128L << random.nextInt(5)),
                OptionalDouble.empty());
        BuddyPool pool = (BuddyPool) autoDefragPool.pool();
        IntStream.range(0, 200).forEach(i -> autoDefragPool.allocate("x", 1 + random.nextInt(1 << random.nextInt(7))));
        pool.view().blocks().stream()
                .filter(block -> random.nextBoolean())
                .forEach(block -> autoDefragPool.free(block.handle()));
        List<Block> held = pool.view().blocks().stream()
                .filter(block -> withHolds && random.nextInt(8) == 0)
                .toList();
        held.forEach(block -> pool.hold(block.handle()));
        BuddyState before = pool.view();
        DefragPlan plan = autoDefragPool.defragment(PoolEvent.Trigger.BY_HAND);

        assertThat(pool.view().largestFree()).isEqualTo(plan.largestAfter());
        assertThat(pool.view().freeBytes()).isEqualTo(before.freeBytes());
        assertThat(pool.view().blocks())
                .hasSameSizeAs(before.blocks())
                .allMatch(block -> pool.block(block.handle()).equals(block));
        assertThat(held).allMatch(pool.view().blocks()::contains);
        assertThat(copies)
                .allMatch(copy -> Math.abs(copy.from() - copy.to()) >= copy.bytes())
                .hasSize(plan.gains() ? plan.moves().size() : 0);
        assertThat(withHolds || pool.view().fragmentation() == 0).isTrue();
    }

    @Test
    @Tag("slow")
    void whatIsKnownWithoutADryRunIsWhatADryRunFinds() {
        Random random = new Random(5);
        int scattered = 0;
        for (int round = 0; round < 3000; round++) {
            BuddyPool pool =
                    new BuddyPool(new PoolLayout(64 + random.nextInt(64), 1, 16L << random.nextInt(3)), event -> {});
            int oneReservedIn = 2 + random.nextInt(40);
            List<Allocation> blocks = Stream.generate(() -> random.nextInt(oneReservedIn) == 0
                            ? pool.allocate(new BlockRequest("r", 1, true, 0))
                            : pool.allocate("p", 1 + random.nextInt(4)))
                    .limit(60)
                    .toList();
            blocks.stream()
                    .filter(block -> block instanceof Handle && random.nextBoolean())
                    .forEach(block -> pool.free((Handle) block));
            long largest = BuddyMoves.plan(pool.view(), new TreeSet<>()).largestAfter();
            assertThat(pool.defragmenter().orElseThrow().plan().largestAfter()).isEqualTo(largest);
            for (long size = 2 * pool.view().largestFree();
                    size > 0 && size <= pool.view().bestFree();
                    size *= 2, scattered++) {
                assertThat(pool.explainNoFit(size).defragmentingHelps()).isEqualTo(largest >= size);
            }
        }
        assertThat(scattered).isGreaterThan(1000);
    }

    @Test
    void onlyMovesThatAreNeverMadeCountTowardsTheLimit() {
        AutoDefragPool autoDefragPool = autoDefragPool(PoolLayout.of(16, 1), OptionalDouble.empty());
        BuddyPool pool = (BuddyPool) autoDefragPool.pool();
        List<Handle> blocks = Stream.generate(() -> (Handle) autoDefragPool.allocate("p", 1))
                .limit(16)
                .toList();
        IntStream.range(0, 8).forEach(i -> autoDefragPool.free(blocks.get(2 * i)));

        int moves = pool.defragmenter().orElseThrow().plan().moves().size();
        pool.defragmenter().orElseThrow().requireUnmadeMovesWithin(moves);
        assertThatThrownBy(() -> pool.defragmenter().orElseThrow().requireUnmadeMovesWithin(3))
                .hasMessageContaining("past the limit of 3 moves");

        autoDefragPool.defragment(PoolEvent.Trigger.BY_HAND);
        pool.defragmenter().orElseThrow().requireUnmadeMovesWithin(0);
    }
}
