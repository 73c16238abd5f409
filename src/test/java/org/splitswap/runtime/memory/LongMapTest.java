package org.splitswap.runtime.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class LongMapTest {
    @Test
    void agreesWithATreeMap() {
        Random random = new Random(1);
        for (long bound : List.of(4L, 300L, Long.MAX_VALUE)) {
            TreeMap<Long, Long> plain = new TreeMap<>();
            LongMap<Long> map = LongMap.empty();
            for (long turn = 0; turn < 600; turn++) {
                long key = random.nextLong(bound);
                Long above = plain.ceilingKey(key);
                if (above != null && random.nextInt(3) == 0) {
                    plain.remove(above);
                    map = map.without(above);
                } else {
                    plain.put(key, turn);
                    map = map.with(key, turn, turn);
                }
                long probe = random.nextLong(bound);
                assertThat(map.values()).isEqualTo(List.copyOf(plain.values()));
                assertThat(map.get(probe)).isEqualTo(Optional.ofNullable(plain.get(probe)));
                assertThat(map.weightBelow(probe))
                        .isEqualTo(plain.headMap(probe).values().stream()
                                .mapToLong(weight -> weight)
                                .sum());
            }
        }
    }

    @Test
    void refusesToRemoveWhatIsNotThere() {
        assertThatThrownBy(
                        () -> LongMap.<String>empty().with(4, "a").with(9, "b").without(5))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
