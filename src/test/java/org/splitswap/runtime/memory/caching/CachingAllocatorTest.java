package org.splitswap.runtime.memory.caching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Limits;
import org.splitswap.base.Sizes;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.runtime.memory.Block;
import org.splitswap.runtime.memory.BlockRequest;
import org.splitswap.runtime.memory.Conventions;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

class CachingAllocatorTest {
    private static final long M = Sizes.M;
    private static final long FAR = 0x7f00_0000_0000L;
    private static final BlockPool LARGE = new BlockPool(0, BlockPool.Kind.LARGE);
    private final List<PoolEvent> events = new ArrayList<>();

    private static PoolLayout card(long bytes) {
        return new PoolLayout(AllocatorKind.PYTORCH, bytes, 1, Limits.POOL_BYTES, Conventions.USUAL, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 512, 2M",
        "1M, 1M, 2M",
        "1048577, 1049088, 20M",
        "10485248, 10485248, 20M",
        "10485249, 10M, 10M",
        "11M, 12M, 12M",
        "11533824, 11533824, 12M"
    })
    void aFirstRequestGetsTheBlockAndSegmentOfItsSize(String asked, String block, String segment) {
        CachingAllocator cache = new CachingAllocator(card(Sizes.G), events::add);
        cache.allocate("A", Sizes.parse(asked));
        assertThat(cache.view().allocatedBytes()).isEqualTo(Sizes.parse(block));
        assertThat(cache.view().reservedBytes()).isEqualTo(Sizes.parse(segment));
    }

    @Test
    void aFullCardGetsTheIdleSegmentsBackAndIsAskedAgain() {
        CachingAllocator cache = new CachingAllocator(card(40 * M), events::add);
        cache.free((Handle) cache.allocate("A", 30 * M));
        events.clear();
        assertThat(cache.allocate(new BlockRequest("B", 30 * M, false, 1))).isInstanceOf(Handle.class);
        assertThat(events)
                .contains(
                        new CachingEvent.Flush(true, 1, 30 * M),
                        new CachingEvent.Release(new Extent(0, 30 * M), LARGE));
        assertThat(cache.view().peakReserved()).isEqualTo(30 * M);
    }

    @Test
    void oneBlockPinsItsSegment() {
        CachingAllocator cache = new CachingAllocator(card(40 * M), events::add);
        cache.free((Handle) cache.allocate("A", 30 * M));
        cache.allocate("B", 2 * M);
        assertThat(cache.allocate("C", 30 * M))
                .isEqualTo(new NoFit(NoFit.Reason.NO_SEGMENT, 30 * M, 30 * M, 38 * M, 28 * M, false));
    }

    @Test
    void itAgreesWithThePlainRulesAndAReplayPredictsItAll() {
        for (int seed = 0; seed < 30; seed++) {
            compare(new Random(seed));
        }
    }

    private static void compare(Random random) {
        PoolLayout layout = card((20 + random.nextInt(300)) * M);
        CacheReplay replay = new CacheReplay(CachingState.empty(layout), event -> {});
        List<Extent> fresh = new ArrayList<>();
        CachingAllocator cache = new CachingAllocator(layout, event -> {
            if (event instanceof CachingEvent.Release release) {
                replay.releaseSegment(release.extent().offset());
            } else if (event instanceof CachingEvent.NewSegment segment) {
                fresh.add(segment.extent());
            }
        });
        PlainCache plain = new PlainCache(layout.size());
        List<List<Handle>> live = new ArrayList<>();
        for (int step = 0; step < 300; step++) {
            int choice = random.nextInt(40);
            if (choice == 0) {
                cache.emptyCache();
                plain.emptyCache();
            } else if (choice < 18 && !live.isEmpty()) {
                List<Handle> twins = live.remove(random.nextInt(live.size()));
                plain.free(cache.block(twins.get(0)).offset());
                cache.free(twins.get(0));
                replay.free(twins.get(1));
            } else {
                long bytes = random.nextBoolean()
                        ? (1 + random.nextInt(24)) * M / 2
                        : 1 + random.nextInt(1 << (10 + random.nextInt(16)));
                BlockRequest request = new BlockRequest("b" + step, bytes, false, random.nextInt(5) / 4);
                boolean promised = cache.wouldFit(bytes);
                fresh.clear();
                Optional<Extent> got = Optional.empty();
                if (cache.allocate(request) instanceof Handle handle) {
                    got = Optional.of(cache.block(handle).extent());
                    live.add(List.of(
                            handle,
                            replay.allocateAt(
                                    request,
                                    got.get().offset(),
                                    OptionalLong.empty(),
                                    fresh.stream().findFirst())));
                }
                assertThat(got).isEqualTo(plain.allocate(bytes, request.stream()));
                assertThat(request.stream() != 0 || promised == got.isPresent()).isTrue();
            }
            assertThat(cache.view().holes())
                    .isEqualTo(plain.holes())
                    .isEqualTo(replay.view().holes());
            assertThat(cache.view().reservedBytes()).isEqualTo(plain.reserved());
            assertThat(cache.view().largestHole())
                    .isEqualTo(
                            plain.holes().stream().mapToLong(Extent::size).max().orElse(0));
            assertThat(cache.view().cachedBytes())
                    .isEqualTo(plain.holes().stream().mapToLong(Extent::size).sum());
            assertThat(cache.view().idleBytes())
                    .isEqualTo(cache.view().segments().stream()
                            .filter(plain.holes()::contains)
                            .mapToLong(Extent::size)
                            .sum());
        }
        assertThat(replay.predicted()).isEqualTo(replay.allocations()).isPositive();
    }

    @Test
    void aRecordingIsFollowedWhereTheRulesChooseOtherwise() {
        CacheReplay replay = recorded();
        Handle placed =
                replay.allocateAt(new BlockRequest("A", 3 * M), FAR + 8 * M, OptionalLong.empty(), Optional.empty());
        assertThat(events)
                .contains(new CachingEvent.Unpredicted(
                        "A", new Extent(FAR + 8 * M, 3 * M), Optional.of(new Extent(FAR + 4 * M, 16 * M))));
        assertThat(replay.predicted()).isZero();
        assertThat(replay.block(placed).offset()).isEqualTo(FAR + 8 * M);
        assertThat(replay.block((Handle) replay.allocate("B", 2 * M)).offset()).isEqualTo(FAR + 4 * M);
        assertThat(replay.view().originOf("old")).contains(new PythonLine("train.py", 7, "step"));
    }

    @Test
    void aRecordingThatContradictsItselfIsRefused() {
        assertThatThrownBy(() -> recorded()
                        .allocateAt(new BlockRequest("A", 3 * M), FAR, OptionalLong.empty(), Optional.empty()))
                .hasMessageContaining("0x7f0000000000, where so much is not free");
        assertThatThrownBy(() -> recorded().releaseSegment(FAR)).hasMessageContaining("no wholly free segment");
        assertThatThrownBy(() -> recorded().addSegment(new Extent(FAR - M, 2 * M), LARGE))
                .hasMessageContaining("overlaps");
    }

    @Test
    void anExpandableSegmentGrowsAndIsCut() {
        CacheReplay replay = recorded();
        replay.map(new Extent(FAR + 20 * M, 20 * M), LARGE);
        assertThat(replay.view().holes()).containsExactly(new Extent(FAR + 4 * M, 36 * M));
        replay.unmap(new Extent(FAR + 10 * M, 10 * M));
        assertThat(replay.view().segments()).containsExactly(new Extent(FAR, 10 * M), new Extent(FAR + 20 * M, 20 * M));
        replay.emptyCache();
        assertThat(replay.view().reservedBytes()).isEqualTo(10 * M);
    }

    private CacheReplay recorded() {
        Block old = new Block(new Handle(0), "old", new Extent(FAR, 4 * M), 4 * M, false);
        return new CacheReplay(
                CachingState.of(
                        card(Sizes.G),
                        List.of(CachedSegment.of(new Extent(FAR, 20 * M), LARGE, List.of(old))),
                        Optional.of(new Recording(Map.of("old", new PythonLine("train.py", 7, "step")), false))),
                events::add);
    }
}
