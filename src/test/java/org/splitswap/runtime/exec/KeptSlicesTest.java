package org.splitswap.runtime.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.splitswap.runtime.device.Buffer;
import org.splitswap.runtime.memory.Extent;
import org.splitswap.runtime.memory.Stretch;

class KeptSlicesTest {
    private final List<Long> made = new ArrayList<>();
    private final List<Long> released = new ArrayList<>();
    private final KeptSlices kept = new KeptSlices();

    @Test
    void aPlaceThatRecursIsMadeOnce() {
        IntStream.range(0, 3).forEach(round -> useAndFree(64));

        assertThat(made).containsExactly(64L);
        assertThat(released).isEmpty();
    }

    @Test
    void theOldestGoesWhenTooManyAreKeptAndASegmentTakesItsOwn() {
        LongStream.rangeClosed(0, 256).forEach(this::useAndFree);
        assertThat(released).containsExactly(0L);

        kept.releaseIn(new Extent(4, 4));
        assertThat(released).containsExactlyInAnyOrder(0L, 4L, 5L, 6L, 7L);
    }

    private void useAndFree(long offset) {
        Stretch place = new Stretch(offset, 1);
        kept.keep(place, kept.take(place, absent -> {
            made.add(offset);
            return new Slice(() -> released.add(offset));
        }));
    }

    private record Slice(Runnable onRelease) implements Buffer {
        @Override
        public long bytes() {
            return 1;
        }

        @Override
        public Buffer slice(long offset, long bytes) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void touch() {}

        @Override
        public void release() {
            onRelease.run();
        }
    }
}
