package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.splitswap.base.Times.MILLISECOND;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Span;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.result.FrameStats;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.result.Timeline;
import org.splitswap.run.scenario.yaml.Examples;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.exec.Wait;
import org.splitswap.runtime.memory.PoolEvent;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.narrate.EventLabels;

class PipelineRunTest {
    @ParameterizedTest
    @CsvSource({"1,14,14", "2,7,14", "3,5,15", "4,5,20"})
    void theModelGivesTheTextbookPeriodAndLatency(int sets, long periodMillis, long latencyMillis) {
        FrameStats stats = textbook(sets).timeline().stats().orElseThrow();
        assertThat(stats.periodNanos()).isEqualTo(periodMillis * MILLISECOND);
        assertThat(stats.latencyNanos()).isEqualTo(latencyMillis * MILLISECOND);
    }

    @Test
    void twoSetsAlternateTheirGapsAndStallForASet() {
        Timeline timeline = textbook(2).timeline();
        assertThat(timeline.gaps().spans())
                .extracting(gap -> gap.nanos() / MILLISECOND)
                .startsWith(5L, 9L, 5L, 9L);

        Span<TaskEvent.Stall> stall = timeline.lanes().get(0).stalls().spans().get(0);
        assertThat(List.of(stall.startNanos(), stall.endNanos())).containsExactly(6 * MILLISECOND, 14 * MILLISECOND);
        assertThat(stall.what().waited())
                .isEqualTo(new Wait(Wait.Cause.BUFFER_SET, Optional.of(new FrameStage(Stage.RENDER, 0, 0))));
    }

    @Test
    void oneSetHasNoSwap() {
        assertThat(Runs.events(textbook(1), FrameEvent.Swap.class)).isEmpty();
        assertThat(Runs.events(textbook(2), FrameEvent.Swap.class)).hasSize(12);
    }

    @Test
    void theModelIsDeterministic() {
        assertThat(Runs.entries(Runs.example(Examples.OPENING)))
                .isEqualTo(Runs.entries(Runs.example(Examples.OPENING)));
    }

    /** The 900 frames are enough for events to be sealed while the run goes on. */
    @ParameterizedTest
    @CsvSource({
        "MODEL,grid,3,900",
        "MODEL,polygons,3,20",
        "MODEL,grid,16,5",
        "OPENCL,polygons,1,4",
        "OPENCL,polygons,3,150",
        "OPENCL,grid,16,20",
        "OPENCL,grid,2,1"
    })
    @Tag("slow")
    void everyRunIsOrderedCheckedAndDrained(TestDevices backend, String kernel, int sets, int frames) {
        Run run = Runs.on(
                backend, "pipeline: {points: 3001, kernel: %s, sets: %d, frames: %d}".formatted(kernel, sets, frames));

        assertThat(Runs.entries(run)).extracting(Entry::timeNanos).isSorted();
        assertThat(run.map().orElseThrow().checkedLabels()).isEqualTo(3001L * frames);
        assertThat(run.map().orElseThrow().wrongLabels()).isZero();
        assertThat(run.end().pool().largestFree()).isEqualTo(run.layout().size());
        assertThat(run.steps())
                .isEqualTo(2 * Runs.events(run, PoolEvent.Allocate.class).size() + 1 + 4 * frames);
        for (int set = 0; set < sets; set++) {
            int own = set;
            // A set's events must read: each stage starts and ends, in order, one frame after another.
            List<String> expected = IntStream.range(0, frames)
                    .filter(frame -> frame % sets == own)
                    .boxed()
                    .flatMap(frame -> Stream.of(Stage.values())
                            .flatMap(stage ->
                                    Stream.of("start ", "finish ").map(verb -> verb + stage.lane() + " " + frame)))
                    .toList();
            assertThat(Runs.events(run, TaskEvent.class))
                    .filteredOn(event -> (event instanceof TaskEvent.Start || event instanceof TaskEvent.Finish)
                            && ((FrameStage) event.subject()).set() == own)
                    .extracting(EventLabels::of)
                    .isEqualTo(expected);
        }
    }

    @Test
    void framesDifferOnlyWhenTheyPan() {
        MapResult panned = Runs.modelled("pipeline: {points: 2000}").map().orElseThrow();
        MapResult still =
                Runs.modelled("pipeline: {points: 2000, pan: false}").map().orElseThrow();

        assertThat(panned.labels(panned.frame(1))).isNotEqualTo(panned.labels(panned.frame(0)));
        assertThat(still.labels(still.frame(1))).isEqualTo(panned.labels(panned.frame(0)));
    }

    @Test
    void theDeviceCountsEveryPointAndTheModelEstimates() {
        String yaml = "pipeline: {points: 100000, frames: 1}";
        MapResult real = Runs.on(TestDevices.OPENCL, yaml).map().orElseThrow();
        MapResult model = Runs.modelled(yaml).map().orElseThrow();

        assertThat(List.of(real.countsAreEstimates(), model.countsAreEstimates()))
                .containsExactly(false, true);
        assertThat(real.labels(real.frame(0))).isEqualTo(model.labels(model.frame(0)));
        assertThat(model.frame(0).largest().get(0).points())
                .isCloseTo(real.frame(0).largest().get(0).points(), within(500L));
    }

    @Test
    void setsThatDoNotFitEndTheRunAtOutOfMemory() {
        Run run = Runs.modelled("{pool: {size: 16M}, steps: [alloc X 4M], pipeline: {kernel: grid}}");

        assertThat(run.trace().get(run.trace().last()).event()).isInstanceOf(PoolEvent.OutOfMemory.class);
        assertThat(run.timeline().stats()).isEmpty();
    }

    @Test
    void seekingEqualsReplayingFromTheStart() {
        Run run = textbook(3);
        int cursor = 0;
        for (Trace.Replayed<RunState> replayed : run.trace().replay()) {
            RunState sought = run.trace().stateAt(cursor++);
            assertThat(sought.ring()).isEqualTo(replayed.after().ring());
            assertThat(sought.pool().holes()).isEqualTo(replayed.after().pool().holes());
        }
        assertThat(cursor).isGreaterThan(256);
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    void aRunCanBeCancelledInMidFlight(TestDevices backend) {
        Progress cancelAtOnce = (activity, share) -> {
            if (activity.equals("Running frames")) {
                Thread.currentThread().interrupt();
            }
        };
        DeviceChoice choice = DeviceChoice.parse(backend.option());
        assertThatThrownBy(() -> new Runner(Runs.inThisProcess())
                        .run(Runs.scenario("pipeline: {points: 1000, frames: 100000}"), choice, cancelAtOnce))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    private static Run textbook(int sets) {
        return Runs.modelled(
                "pipeline: {points: 100, kernel: grid, sets: %d, %s}".formatted(sets, Runs.TEXTBOOK_TIMES));
    }
}
