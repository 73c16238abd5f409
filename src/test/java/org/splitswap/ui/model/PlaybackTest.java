package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.show.narrate.EventType;

class PlaybackTest {
    private final Playback playback = new Playback();

    @BeforeEach
    void showTheTextbookExample() {
        playback.show(Runs.example("stallings"), Trace.START);
    }

    @Test
    void stepsEndWhereTheirCauseEndsInBothDirections() {
        playback.nextStep();
        assertThat(playback.cursor().get()).isEqualTo(4);
        playback.nextEvent();
        playback.previousStep();
        assertThat(playback.cursor().get()).isEqualTo(4);
        playback.previousStep();
        playback.previousEvent();
        assertThat(playback.cursor().get()).isEqualTo(Trace.START);
    }

    @Test
    void theAnimationFollowsTheCursorBothWaysAndThenRests() {
        playback.nextEvent();
        playback.tick(0.1);
        assertThat(position()).isStrictlyBetween(-1.0, 0.0);
        playback.tick(5);
        playback.previousEvent();
        playback.tick(0.1);
        assertThat(position()).isStrictlyBetween(-0.5, 0.0);
        playback.tick(5);
        assertThat(position()).isEqualTo(Trace.START);
        assertThat(playback.moving().get()).isFalse();
    }

    @Test
    void playingGoesAtItsSpeedAndStopsAtTheEnd() {
        playback.setSpeed(4);
        playback.togglePlay();
        playback.tick(2);
        assertThat(playback.cursor().get()).isEqualTo(8);
        playback.tick(60);
        assertThat(playback.cursor().get()).isEqualTo(34);
        assertThat(playback.playing().get()).isFalse();
    }

    @Test
    void runUntilStaysPutWhenThereIsNoSuchEvent() {
        assertThat(playback.runUntil(EventType.MERGE::matches)).isTrue();
        int atMerge = playback.cursor().get();
        assertThat(playback.runUntil(EventType.SWAP::matches)).isFalse();
        assertThat(playback.cursor().get())
                .isEqualTo(atMerge)
                .isEqualTo(Runs.first(playback.run().orElseThrow(), EventType.MERGE));
    }

    private double position() {
        return playback.viewpoint().get().orElseThrow().position();
    }
}
