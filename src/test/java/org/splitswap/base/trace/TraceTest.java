package org.splitswap.base.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.EventSink.Phase;

class TraceTest {
    private record Add(int amount) implements Event {}

    private final TraceBuilder<Integer> traceBuilder =
            new TraceBuilder<>(0, (sum, event) -> sum + ((Add) event).amount());

    @Test
    void lateEventsAreSealedByTimeAndGroupedByCause() {
        Moment late = traceBuilder.newCause(9);
        Moment early = traceBuilder.newCause(5);
        traceBuilder.add(late, Phase.ENDING, new Add(3));
        traceBuilder.add(early, Phase.STARTING, new Add(2));
        traceBuilder.add(early, Phase.ENDING, new Add(1));
        Trace<Integer> trace = traceBuilder.seal();

        assertThat(IntStream.range(0, 3).mapToObj(trace::get))
                .containsExactly(new Entry(5, 1, new Add(1)), new Entry(5, 1, new Add(2)), new Entry(9, 2, new Add(3)));
        assertThat(trace.endOfStep(1)).isEqualTo(1);
        assertThat(trace.cursorAtTime(4)).isEqualTo(Trace.START);
        assertThat(trace.cursorAtTime(8)).isEqualTo(1);
        assertThat(trace.latest(2, new Add(1)::equals)).hasValue(0);
        assertThat(trace.latest(1, new Add(2)::equals)).hasValue(1);
        assertThat(trace.latest(1, new Add(3)::equals)).isEmpty();
    }

    @Test
    void droppingTheOldestSegmentsLeavesAValidTrace() {
        for (int time = 0; time < 5120; time++) {
            traceBuilder.add(traceBuilder.newCause(time), Phase.DECIDING, new Add(1));
            traceBuilder.settledBefore(time);
        }
        Trace<Integer> tail = traceBuilder.seal().keepingLast(300);

        assertThat(tail.size()).isEqualTo(512);
        assertThat(tail.stateAt(Trace.START)).isEqualTo(4608);
        assertThat(tail.stateAt(tail.last())).isEqualTo(5120);
    }

    @Test
    void spansThatShareAPixelAreCollapsed() {
        Track<String> track = new Track<>(IntStream.range(0, 100_000)
                .mapToObj(i -> new Span<>(i * 10L, i * 10L + 5, i, "work"))
                .toList());

        assertThat(track.visible(0, 1_000_000, 1000)).hasSize(1000);
        assertThat(track.visible(22, 41, 1)).extracting(Span::startEvent).containsExactly(2, 3, 4);
    }
}
