package org.splitswap.run.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.splitswap.base.Times.MILLISECOND;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.course.homework.Problems;
import org.splitswap.course.question.Facts;
import org.splitswap.course.question.Prediction;
import org.splitswap.course.question.Question;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.profile.Profile;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.runtime.pipeline.SteadyState;
import org.splitswap.show.narrate.Comparisons;
import org.splitswap.show.narrate.Summary;

/** Start-up is never passed off as the steady state, by a summary, a comparison, a lesson or a worksheet. */
class FramePaceTest {
    private static final String TIMES = "stage-times: {upload: 2ms, compute: 6ms, readback: 1ms, render: 5ms}";

    @Test
    @Tag("slow")
    void theSteadyStateIsWhatALongRunSettlesInto() {
        Random random = new Random(13);
        for (int trial = 0; trial < 40; trial++) {
            String keys = "sets: %s, interval: %s, when-busy: %s, fault: %s, stage-times: {%s}"
                    .formatted(
                            1 + random.nextInt(5),
                            random.nextBoolean() ? "none" : (1 + random.nextInt(9)) + "ms",
                            random.nextBoolean() ? "wait" : "skip",
                            List.of("none", "none", "none", "wait-on-back", "double-map")
                                    .get(random.nextInt(5)),
                            Stream.of(Stage.values())
                                    .map(stage -> stage.lane() + ": " + (1 + random.nextInt(6)) + "ms")
                                    .collect(Collectors.joining(", ")));
            Run run = pipeline(keys + ", frames: 300");
            FrameStats seen = run.timeline().stats().orElseThrow();
            SteadyState steady =
                    SteadyState.of(run.ring().orElseThrow(), seen.stages()).orElseThrow();
            assertThat(steady.periodNanos()).as(keys).isCloseTo(seen.periodNanos(), withinPercentage(2));
            assertThat(steady.latencyNanos()).as(keys).isCloseTo(seen.latencyNanos(), withinPercentage(2));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
sets: 6, frames: 8 | period 6 ms; latency 36 ms; one-set 14 ms
sets: 6, frames: 24 | period 6 ms; latency 36 ms; one-set 14 ms
sets: 2, frames: 2 | period 7 ms; latency 14 ms; one-set 14 ms
sets: 2, frames: 3, fault: wait-on-back | period 14 ms; latency 14 ms; one-set 14 ms
sets: 2, frames: 4, interval: 20ms | period 20 ms; latency 14 ms; one-set 20 ms
sets: 2, frames: 9, interval: 5ms, when-busy: skip | period 7.5 ms; latency 14.5 ms; one-set 15 ms
frames: 4, fault: no-backpressure | period never; latency never; one-set 14 ms
""")
    void aWorksheetsKeyHasTheSteadyFigures(String keys, String figures) {
        assertThat(Problems.own(Runs.scenario("{pool: {size: 1M}, pipeline: {points: 9, kernel: grid, %s, %s}}"
                                .formatted(keys, TIMES)))
                        .asWritten()
                        .key())
                .endsWith(figures);
    }

    @Test
    void aShortRunSaysThatItsFiguresAreThoseOfStartUp() {
        Run run = pipeline("sets: 2, frames: 2, " + TIMES);
        assertThat(Summary.timeline(run))
                .isEqualTo(
                        "2 frames · start-up: one every 6 ms, latency 16 ms · once steady: 7 ms and 14 ms · none over the 16 ms budget");
        assertThat(Comparisons.statistics(run, Profile.of(run), Optional.empty()))
                .containsEntry("period", "6 ms (start-up)")
                .containsEntry("bottleneck", "too few sets");
        assertThat(Facts.of("period", new Facts.RunPosition(run, Trace.START)).words())
                .isEqualTo("7 ms");
        assertThat(Prediction.after(run, Trace.START))
                .allMatch(question -> question.prompt().contains("Once it runs steadily"))
                .extracting(Question::rightAnswer)
                .containsExactly("7 ms", "14 ms");
    }

    @Test
    void oneFrameHasNoPeriod() {
        Run run = pipeline("frames: 1, " + TIMES);
        Facts.RunPosition start = new Facts.RunPosition(run, Trace.START);
        assertThat(Summary.timeline(run)).isEqualTo("1 frame · no period · latency 14 ms");
        assertThat(Comparisons.statistics(run, Profile.of(run), Optional.empty()))
                .containsEntry("period", "none, with one frame");
        assertThatThrownBy(() -> Facts.of("period", start)).hasMessageContaining("has no 'period'");
        assertThatThrownBy(() -> Prediction.parse("period").ask(start, Runs::example))
                .hasMessageContaining("at least two frames");
    }

    @Test
    void aFloodIsNeverSteady() {
        Run run = Runs.example("no-backpressure");
        assertThat(Summary.timeline(run)).contains("never steady: one every 5 ms, latency 17 ms");
        assertThat(Facts.of("latency", new Facts.RunPosition(run, Trace.START)).words())
                .isEqualTo("17 ms (never steady)");
        assertThat(Prediction.after(run, Trace.START))
                .noneMatch(question -> question.prompt().contains("period"));
    }

    @ParameterizedTest
    @CsvSource({"5,START_UP", "6,STEADY"})
    void aDeviceIsSteadyOnlyOnceItsRingHasFilled(int frames, FramePace.Phase phase) {
        FramePace pace = FramePace.of(Runs.on(
                        TestDevices.OPENCL, "pipeline: {points: 9, kernel: grid, sets: 3, frames: " + frames + "}"))
                .orElseThrow();
        assertThat(pace.phase()).isEqualTo(phase);
        assertThat(pace.steady().isPresent()).isEqualTo(phase == FramePace.Phase.STEADY);
    }

    @Test
    void aPeriodThatTheClockSetsIsPutDownToTheClock() {
        Run run = pipeline("interval: 9ms, " + TIMES);
        Question period = Prediction.after(run, Trace.START).findFirst().orElseThrow();
        assertThat(period.prompt()).contains("asked for every 9 ms");
        assertThat(period.judge("9 ms").reason()).endsWith("= 7 ms, but a frame is asked for only every 9 ms.");
        assertThat(Profile.of(run).bottleneck()).isEqualTo("the interval");
    }

    @Test
    void aLanesShareIsOfTheWholeRunAndTheRunsLengthIsGiven() {
        Run run = pipeline("sets: 4, frames: 5, stage-times: {upload: 1ms, compute: 1ms, readback: 1ms, render: 1ms}");
        assertThat(run.timeline().endNanos()).isEqualTo(8 * MILLISECOND);
        assertThat(Profile.of(run).busy().values()).containsExactly(0.625, 0.625, 0.625, 0.625);
        assertThat(Comparisons.statistics(run, Profile.of(run), Optional.empty()))
                .containsEntry("total time", "8 ms");
    }

    private static Run pipeline(String keys) {
        return Runs.modelled("pipeline: {points: 9, kernel: grid, " + keys + "}");
    }
}
