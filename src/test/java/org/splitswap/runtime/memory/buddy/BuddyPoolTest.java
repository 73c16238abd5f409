package org.splitswap.runtime.memory.buddy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.splitswap.base.Sizes.G;
import static org.splitswap.base.Sizes.K;
import static org.splitswap.base.Sizes.M;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Handle;
import org.splitswap.runtime.memory.NoFit;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.memory.PoolLayout;

class BuddyPoolTest {
    private final List<PoolEvent> events = new ArrayList<>();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Stallings | 1024 | 1 | A 100,B 240,C 64,D 256,B,A,E 75,C,E | 0 256 128 512 0 | 512@0 256@768
            Wikipedia | 1024 | 64 | A 34,B 66,C 35,D 67,B,D,A | 0 128 64 256 | 64@0 128@128 256@256 512@512
            OpenDSA | 256 | 1 | A 5,B 20,C 30,D 50,C | 0 32 64 128 | 8@8 16@16 64@64 64@192
            Silberschatz | 256 | 1 | A 21 | 0 | 32@32 64@64 128@128
            """)
    void textbookExamplesGiveTheirPublishedOffsets(
            String source, long size, long minBlock, String script, String offsets, String free) {
        BuddyPool pool = new BuddyPool(PoolLayout.of(size, minBlock), events::add);
        Map<String, Handle> handles = new HashMap<>();
        StringJoiner given = new StringJoiner(" ");
        for (String operation : script.split(",")) {
            String[] words = operation.split(" ");
            if (words.length == 1) {
                pool.free(handles.get(words[0]));
            } else {
                handles.put(words[0], (Handle) pool.allocate(words[0], Long.parseLong(words[1])));
                given.add(Long.toString(pool.block(handles.get(words[0])).offset()));
            }
        }
        assertThat(given).hasToString(offsets);
        assertThat(pool.view().holes().stream().map(block -> block.size() + "@" + block.offset()))
                .containsExactly(free.split(" "));
    }

    @Test
    void eachWayToRunOutHasItsReason() {
        BuddyPool pool = new BuddyPool(PoolLayout.of(M, 1), events::add);
        Stream.of(100, 240, 64, 256).forEach(kilobytes -> pool.allocate("x", kilobytes * K));

        assertThat(pool.allocate("E", 300 * K))
                .isEqualTo(new NoFit(NoFit.Reason.ROUNDING, 300 * K, 512 * K, 320 * K, 256 * K, false));
        assertThat(((NoFit) pool.allocate("E", 400 * K)).reason()).isEqualTo(NoFit.Reason.TOO_LITTLE_FREE);
        assertThat(((NoFit) pool.allocate("E", 2 * M)).reason()).isEqualTo(NoFit.Reason.ABOVE_MAX_BLOCK);
        pool.free(new Handle(1));
        assertThat(((NoFit) pool.allocate("E", 300 * K)).reason()).isEqualTo(NoFit.Reason.SCATTERED);
        assertThat(pool.view().fragmentation()).isEqualTo(0.5);
    }

    @Test
    void rootsAreLargestFirstAndNeverMerge() {
        BuddyPool pool = new BuddyPool(new PoolLayout(7 * K, K, 2 * K), events::add);
        pool.free((Handle) pool.allocate("A", 2 * K));

        assertThat(pool.view().holes()).extracting(Extent::size).containsExactly(2 * K, 2 * K, 2 * K, K);
        assertThat(events).last().isEqualTo(new BuddyEvent.BuddyTest(new Extent(0, 2 * K), BuddyEvent.Verdict.ROOT));
        assertThat(pool.view().roots().at(6 * K + 5)).isEqualTo(new Extent(6 * K, K));
    }

    @Test
    void anEmptyPoolOfFourRootsIsNotFragmented() {
        BuddyPool pool = new BuddyPool(new PoolLayout(4 * G, 4 * K, G), events::add);
        assertThat(pool.view().fragmentation()).isZero();

        assertThat(pool.block((Handle) pool.allocate("A", 300 * M)).size()).isEqualTo(512 * M);
        assertThat(events).filteredOn(BuddyEvent.Split.class::isInstance).hasSize(1);
        pool.allocate("B", 128 * M);
        assertThat(events).filteredOn(BuddyEvent.Split.class::isInstance).hasSize(3);
    }

    @Test
    void freeingTwiceIsMisuse() {
        BuddyPool pool = new BuddyPool(PoolLayout.of(K, 1), events::add);
        Handle handle = (Handle) pool.allocate("A", 1);
        pool.free(handle);
        assertThatThrownBy(() -> pool.free(handle)).isInstanceOf(IllegalArgumentException.class);
    }
}
