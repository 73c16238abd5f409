package org.splitswap.run.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.Times;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.engine.SmallLoops;
import org.splitswap.run.profile.DisplayStats;
import org.splitswap.run.profile.Profile;
import org.splitswap.runtime.pipeline.StageTimes;

class LoopStatisticsTest {
    private static final long MS = Times.MILLISECOND;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5})
    void aProgramWithTheUsualLoopsTextHasItsFigures(int sets) {
        FrameStats usual = stats(SmallLoops.with("frames: 30, sets: " + sets));
        Run program = SmallLoops.with("program: whole-sets, frames: 30, sets: " + sets);
        assertThat(stats(program))
                .extracting(FrameStats::count, FrameStats::periodNanos, FrameStats::latencyNanos, FrameStats::stages)
                .containsExactly(30, usual.periodNanos(), usual.latencyNanos(), usual.stages());
        assertThat(FramePace.of(program).orElseThrow().phase()).isEqualTo(FramePace.Phase.STEADY);
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 13, 14, 17, 22})
    void aCycleThatIsNotTheNumberOfSetsStillGivesTheExactPeriod(int frames) {
        // Every third frame does its kernel twice: gaps of 14, 14 and 19 ms.
        Run run = SmallLoops.run(
                "upload(q, f, in); compute(q, f, in, out); if (f % 3 == 0) compute(q, f, in, out); wait(render(f, st, readback(q, f, out, st)));",
                "sets: 2, frames: " + frames);
        assertThat(stats(run).periodNanos()).isEqualTo(Math.round(47.0 * MS / 3));
    }

    @Test
    void aStageIsTheSumOfItsParts() {
        FrameStats stats = stats(SmallLoops.with("chunks: 4, sets: 1"));
        assertThat(stats.stages()).isEqualTo(StageTimes.TEXTBOOK);
        assertThat(stats.latencyNanos()).isLessThan(StageTimes.TEXTBOOK.sum());
    }

    @Test
    void pointsThatStayCostLaterFramesNoUpload() {
        FrameStats stats = stats(SmallLoops.with("upload: once, sets: 1"));
        assertThat(List.of(stats.stages().upload(), stats.latencyNanos(), stats.periodNanos()))
                .containsExactly(0L, 11 * MS, 11 * MS);
    }

    @Test
    void framesAreThoseDrawnOrElseThoseWorkedOn() {
        String work = "upload(q, f, in); compute(q, f, in, out); e = readback(q, f, out, st);";
        assertThat(stats(SmallLoops.run(work, "frames: 8")))
                .extracting(FrameStats::count, FrameStats::drawn, FrameStats::periodNanos)
                .containsExactly(8, false, 10 * MS);
        assertThat(stats(SmallLoops.run(work + " if (f % 2) wait(render(f, st, e));", "frames: 8")))
                .extracting(FrameStats::count, FrameStats::drawn, FrameStats::periodNanos)
                .containsExactly(4, true, 24 * MS);
    }

    @Test
    void aLoopThatHasNotSettledHasNoSteadyFigures() {
        FramePace pace = FramePace.of(SmallLoops.with("program: whole-sets, sets: 8, frames: 12"))
                .orElseThrow();
        assertThat(pace.phase()).isEqualTo(FramePace.Phase.START_UP);
        assertThat(pace.steady()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        buffer-by-buffer          | compute
        chunk-by-chunk-one-engine | the order of transfers
        stage-by-stage-one-engine | the one copy engine
        fifo-two-sets             | the display
        deadlock                  | a deadlock
        """)
    void theBottleneckIsWhatSetsThePace(String example, String bottleneck) {
        assertThat(Profile.of(Runs.example(example)).bottleneck()).isEqualTo(bottleneck);
    }

    @Test
    void oneQueueAndAWaitingHostAreToldApart() {
        assertThat(Profile.of(SmallLoops.run("upload(q, f, in); compute(q, f, in, out);", "frames: 8"))
                        .bottleneck())
                .isEqualTo("sharing a queue");
        assertThat(Profile.of(SmallLoops.run("wait(upload(q, f, in)); wait(compute(k, f, in, out));", "frames: 8"))
                        .bottleneck())
                .isEqualTo("the host's waits");
    }

    @Test
    void theDisplaysMeansAreOverTheSecondHalfOfTheFramesShown() {
        // One set is on screen while the other takes 14 ms, so a frame shows at the refresh after its upload began.
        DisplayStats display = DisplayStats.of(SmallLoops.with("display: {refresh: 50Hz, mode: fifo}"))
                .orElseThrow();
        assertThat(display).isEqualTo(new DisplayStats(display.settings(), 12, 0, 0, 20 * MS, 20 * MS));
        assertThat(DisplayStats.of(Runs.example("two-sets"))).isEmpty();
    }

    private static FrameStats stats(Run run) {
        return run.timeline().stats().orElseThrow();
    }
}
