package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.show.figure.memory.PoolStatus;
import org.splitswap.show.narrate.Narrator;

class NarrationTest {
    private static final double FRAME_SECONDS = 1.0 / 60;

    private final Playback playback = new Playback();
    private final List<String> captions = new ArrayList<>();

    NarrationTest() {
        playback.onPicture(viewpoint -> {
            String caption = playback.narrate(viewpoint).caption();
            if (captions.isEmpty() || !captions.get(captions.size() - 1).equals(caption)) {
                captions.add(caption);
            }
        });
    }

    @Test
    void aStepNarratesEachEventAsItIsPlayedAndThenSumsUpInBothDirections() {
        Run run = Runs.modelled("{pool: {size: 256K}, steps: [alloc p 30K, free p]}");
        Narrator narrator = new Narrator(run);
        List<String> events = IntStream.rangeClosed(run.cursorAtStep(1) + 1, run.cursorAtStep(2))
                .mapToObj(narrator::sentenceAt)
                .collect(Collectors.toCollection(ArrayList::new));
        playback.show(run, run.cursorAtStep(1));

        captions.clear();
        playback.nextStep();
        pass(10);
        assertThat(captions).containsSequence(events).endsWith(narrator.stepSummary(2));

        captions.clear();
        playback.previousStep();
        pass(10);
        Collections.reverse(events);
        assertThat(captions).containsSequence(events).endsWith(narrator.stepSummary(1));
    }

    @Test
    void goingByEventGivesTheLastEventOfAStepItsOwnSentence() {
        Run run = Runs.modelled("{pool: {size: 256K}, steps: [alloc p 30K]}");
        playback.show(run, run.trace().last() - 1);
        playback.nextEvent();
        pass(1);
        assertThat(captions).endsWith(new Narrator(run).sentenceAt(run.trace().last()));
    }

    @Test
    void anEmptyPoolIsNeverCalledFragmentedAndItsFiguresTurnWithThePicture() {
        Run run = Runs.modelled("{pool: {size: 256K}, steps: [alloc p 30K, free p]}");
        List<String> figures = new ArrayList<>();
        playback.onPicture(viewpoint -> figures.add(PoolStatus.of(viewpoint).words()));
        playback.show(run, Trace.START);
        for (int target : List.of(run.trace().last(), Trace.START)) {
            playback.goTo(target);
            pass(10);
        }
        assertThat(figures)
                .filteredOn(words -> words.startsWith("256K free"))
                .allMatch(words ->
                        words.matches(".* · (0% external|0% recoverable by compaction|splitting|checking buddies)"));

        playback.jumpTo(run.cursorAtStep(1));
        playback.previousEvent();
        pass(0.1);
        assertThat(figures).last().asString().startsWith("224K free");
        pass(0.2);
        assertThat(figures).last().asString().startsWith("256K free");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pipeline: {points: 5000, kernel: grid, sets: 4, frames: 5}",
                "{pool: {size: 1G, min-block: 1K}, tasks: [{name: a, time: 1ms, memory: 1K}, {name: b, time: 2ms, memory: 9M}]}"
            })
    void underPlayTheClockMovesWithinThreeSecondsAndTheWorkKeepsItsPace(String yaml) {
        Run run = Runs.modelled(yaml);
        playback.show(run, Trace.START);
        playback.togglePlay();
        pass(1);
        assertThat(captions).last().asString().startsWith("Setting up");
        pass(2);
        assertThat(playback.viewpoint().get().orElseThrow().timeNanos()).isPositive();
        int cursor = playback.cursor().get();
        pass(3);
        assertThat(playback.cursor().get() - cursor).isEqualTo(3);
    }

    @Test
    void aPipelineGivesItsMemoryBackQuicklyButAPoolAlonePlaysEveryEvent() {
        Run pipeline = Runs.modelled("pipeline: {points: 5000, kernel: grid, frames: 2}");
        playback.show(
                pipeline,
                pipeline.trace()
                                .next(Trace.START, PoolEvent.Free.class::isInstance)
                                .orElseThrow()
                        - 1);
        playback.togglePlay();
        pass(2);
        assertThat(playback.cursor().get()).isEqualTo(pipeline.trace().last());

        playback.show(Runs.modelled("{pool: {size: 1G}, steps: [alloc p 4K]}"), Trace.START);
        playback.togglePlay();
        pass(2.5);
        assertThat(playback.cursor().get()).isEqualTo(2);
    }

    private void pass(double seconds) {
        for (long frame = 0; frame < Math.round(seconds / FRAME_SECONDS); frame++) {
            playback.tick(FRAME_SECONDS);
        }
    }
}
