package org.splitswap.runtime.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpinningQueueTest {
    @Test
    void itGivesUpWhenItsCallerDoesHoweverLongItWouldStayAwake() throws InterruptedException {
        assertThat(new SpinningQueue<String>(Long.MAX_VALUE).poll(1, TimeUnit.MILLISECONDS))
                .isNull();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, Long.MAX_VALUE})
    void whatComesLaterIsTakenAwakeOrAsleep(long awakeNanos) throws InterruptedException {
        SpinningQueue<String> queue = new SpinningQueue<>(awakeNanos);
        CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS).execute(() -> queue.addAll(List.of("one", "two")));

        assertThat(queue.poll(Long.MAX_VALUE, TimeUnit.NANOSECONDS)).isEqualTo("one");
        assertThat(queue.take()).isEqualTo("two");
    }
}
