package org.splitswap.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.Event;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;

class RingStateTest {
    private RingState ring = RingState.of(2);

    @Test
    void aSetIsFrontWithOneFrameAndThenBackWithTheNext() {
        through(0, 0, Stage.READBACK);
        apply(new FrameEvent.Swap(0, 0), new FrameEvent.MapStaging(0, 0), start(Stage.RENDER, 0, 0));
        through(2, 0, Stage.COMPUTE);
        apply(new FrameEvent.TakeSet(4, 0), start(Stage.UPLOAD, 4, 0));

        assertThat(set(0).role()).isEqualTo(RingState.Role.FRONT);
        assertThat(set(0).frames()).containsExactly(0, 2, 4);
        assertThat(set(0).frames().stream().map(set(0)::activityOf))
                .containsExactly("being drawn", "waiting for readback", "uploading");

        apply(finish(Stage.RENDER, 0, 0), new FrameEvent.UnmapStaging(0, 0));

        assertThat(set(0).role()).isEqualTo(RingState.Role.BACK);
        assertThat(set(0).frame()).isEqualTo(2);
    }

    @Test
    void aFrameThatTouchedTwoSetsLeavesBoth() {
        through(0, 1, Stage.UPLOAD);
        apply(new FrameEvent.TakeSet(0, 0), start(Stage.COMPUTE, 0, 0), finish(Stage.COMPUTE, 0, 0));
        assertThat(ring.sets()).allMatch(set -> set.role() == RingState.Role.BACK);

        draw(0, 0);

        assertThat(ring.sets()).isEqualTo(RingState.of(2).sets());
    }

    @Test
    void framesThatAreNeverDrawnDoNotPileUp() {
        IntStream.range(0, 500).forEach(frame -> through(frame, 0, Stage.READBACK));
        assertThat(set(0).frames()).containsExactly(499);

        draw(499, 0);

        assertThat(set(0).role()).isEqualTo(RingState.Role.FREE);
    }

    @Test
    void aCommandThatOutlastsItsFramesRenderKeepsTheSetOnlyUntilItEnds() {
        apply(new FrameEvent.TakeSet(0, 0), start(Stage.READBACK, 0, 0));
        draw(0, 0);
        assertThat(set(0).activity()).isEqualTo("being read back");

        apply(finish(Stage.READBACK, 0, 0));

        assertThat(set(0).role()).isEqualTo(RingState.Role.FREE);
    }

    @Test
    void withADisplayASetIsFrontUntilAnotherReplacesIt() {
        through(0, 0, Stage.RENDER);
        apply(new DisplayEvent.Arrive(0, 0, 0));
        assertThat(set(0).activity()).isEqualTo("waiting to be shown");
        assertThat(ring.shown()).isEmpty();

        apply(new FrameEvent.Swap(0, 0), new DisplayEvent.Show(0, 0, Optional.empty(), 0));
        through(1, 1, Stage.RENDER);
        apply(new DisplayEvent.Arrive(1, 1, 0), new DisplayEvent.Repeat(0, 0));
        assertThat(set(0).activity()).isEqualTo("on screen");
        assertThat(ring.shown().map(FrameStage::frame)).contains(0);

        apply(new FrameEvent.Swap(1, 1), new DisplayEvent.Show(1, 1, Optional.of(new Presented(0, 0)), 0));
        assertThat(ring.sets())
                .extracting(RingState.SetState::role)
                .containsExactly(RingState.Role.FREE, RingState.Role.FRONT);

        through(2, 0, Stage.RENDER);
        apply(new DisplayEvent.Arrive(2, 0, 0), new DisplayEvent.Drop(2, 0, 3));
        assertThat(set(0).role()).isEqualTo(RingState.Role.FREE);
    }

    @Test
    void theRingGrowsToASetThatAnEventNames() {
        apply(new FrameEvent.TakeSet(0, 4));

        assertThat(ring.sets()).hasSize(5);
        assertThat(set(4).role()).isEqualTo(RingState.Role.BACK);
    }

    private RingState.SetState set(int set) {
        return ring.sets().get(set);
    }

    private void through(int frame, int set, Stage last) {
        apply(new FrameEvent.TakeSet(frame, set));
        EnumSet.range(Stage.UPLOAD, last).forEach(stage -> apply(start(stage, frame, set), finish(stage, frame, set)));
    }

    private void draw(int frame, int set) {
        apply(
                new FrameEvent.Swap(frame, set),
                new FrameEvent.MapStaging(frame, set),
                start(Stage.RENDER, frame, set),
                finish(Stage.RENDER, frame, set),
                new FrameEvent.UnmapStaging(frame, set));
    }

    private void apply(Event... events) {
        Stream.of(events).forEach(event -> ring = ring.apply(event));
    }

    private static Event start(Stage stage, int frame, int set) {
        return new TaskEvent.Start(new FrameStage(stage, frame, set), stage.lane(), Wait.HOST);
    }

    private static Event finish(Stage stage, int frame, int set) {
        return new TaskEvent.Finish(new FrameStage(stage, frame, set), stage.lane(), 1);
    }
}
