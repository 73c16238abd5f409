package org.splitswap.run.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.splitswap.base.Times.MILLISECOND;

import java.nio.IntBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitswap.base.Keywords;
import org.splitswap.base.Progress;
import org.splitswap.base.trace.Entry;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.profile.Profile;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.Timeline;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.runtime.cluster.Pan;
import org.splitswap.runtime.device.TestDevices;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.FrameEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Hazard;
import org.splitswap.runtime.pipeline.KernelListing;
import org.splitswap.show.narrate.EventType;
import org.splitswap.show.narrate.Narrator;

class FaultTest {
    @ParameterizedTest
    @CsvSource({
        "shared-buffer,TORN_FRAME",
        "double-map,ALREADY_MAPPED",
        "no-backpressure,OUT_OF_MEMORY",
        "stale-hit-test,STALE_PICK"
    })
    void aFaultShowsItsSymptomAndItsFixRemovesIt(String example, EventType symptom) {
        Run broken = Runs.example(example);
        Run fixed = Runs.modelled("pipeline: {interval: 2.5ms, " + Runs.TEXTBOOK_TIMES + "}");

        assertThat(broken.timeline().incidents().spans())
                .filteredOn(incident -> !(incident.what() instanceof Hazard && symptom == EventType.TORN_FRAME))
                .isNotEmpty()
                .allMatch(incident -> symptom.matches(incident.what()));
        assertThat(broken.leaks()).isEmpty();
        assertThat(fixed.timeline().incidents().spans()).isEmpty();
        assertThat(fixed.map().orElseThrow().wrongLabels()).isZero();
    }

    @Test
    void waitingOnTheBackSetGivesTwoSetsThePeriodOfOne() {
        Run run = Runs.example("wait-on-back");

        assertThat(run.timeline().stats().orElseThrow().periodNanos()).isEqualTo(14 * MILLISECOND);
        assertThat(Profile.of(run).bottleneck()).isEqualTo("waiting on the wrong set");
        assertThat(Profile.of(run).peakBytes())
                .isEqualTo(Profile.of(Runs.example("two-sets")).peakBytes());
    }

    @Test
    void aTornFrameHasLabelsOfItsOwnAndOfTheNextFrame() {
        Run run = Runs.example("shared-buffer");
        MapResult map = run.map().orElseThrow();
        IntBuffer seen = map.labels(map.frame(0));
        IntBuffer own = map.sample().expected(map.frame(0).pan());
        IntBuffer next = map.sample().expected(map.frame(1).pan());

        assertThat(seen).isNotEqualTo(own).isNotEqualTo(next);
        assertThat(IntStream.range(0, seen.capacity()))
                .allMatch(i -> seen.get(i) == own.get(i) || seen.get(i) == next.get(i));
        assertThat(Runs.events(run, FrameEvent.TornFrame.class).stream()
                        .mapToLong(FrameEvent.TornFrame::wrong)
                        .sum())
                .isEqualTo(map.wrongLabels());
    }

    /** Whether a race shows on a real device is a matter of timing. That it ends cleanly, and counts truly, is not. */
    @ParameterizedTest
    @EnumSource(Fault.class)
    @Tag("slow")
    void everyFaultEndsCleanlyOnOpenCl(Fault fault) {
        Run run = Runs.on(TestDevices.OPENCL, "pipeline: {points: 50000, fault: " + Keywords.of(fault) + "}");

        assertThat(run.leaks()).isEmpty();
        assertThat(run.map().orElseThrow().wrongLabels())
                .isEqualTo(Runs.events(run, FrameEvent.TornFrame.class).stream()
                        .mapToLong(FrameEvent.TornFrame::wrong)
                        .sum());
        assertThat(Runs.events(run, FrameEvent.StalePick.class)).hasSize(fault == Fault.STALE_HIT_TEST ? 12 : 0);
    }

    @ParameterizedTest
    @CsvSource({"10ms,wait,12,0,10", "6ms,wait,12,0,7", "5ms,skip,8,4,7.5"})
    void aTickSetsThePaceOrFramesWaitOrAreSkipped(
            String interval, String whenBusy, int drawn, int skipped, double periodMillis) {
        Timeline timeline = Runs.modelled("pipeline: {points: 9, interval: %s, when-busy: %s, %s}"
                        .formatted(interval, whenBusy, Runs.TEXTBOOK_TIMES))
                .timeline();

        assertThat(timeline.skipped()).isEqualTo(skipped);
        assertThat(timeline.stats().orElseThrow().count()).isEqualTo(drawn);
        assertThat(timeline.stats().orElseThrow().periodNanos()).isEqualTo((long) (periodMillis * MILLISECOND));
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    @Tag("slow")
    void everyOtherWayToRunGivesTheRightLabels(TestDevices backend) {
        for (String keys : List.of(
                "pinned: false",
                "readback: false",
                "readback: false, kernel: grid",
                "buffers: pool-per-frame",
                "buffers: driver-per-frame, interval: 1ms",
                "kernel: polygons-brute, points: 45001, frames: 1")) {
            Run run = Runs.on(
                    backend,
                    "pipeline: {%s}".formatted(keys.contains("points") ? keys : keys + ", points: 30001, frames: 5"));
            assertThat(run.map().orElseThrow().checkedLabels()).as(keys).isGreaterThanOrEqualTo(20_000);
            assertThat(run.map().orElseThrow().wrongLabels()).as(keys).isZero();
            assertThat(run.leaks()).as(keys).isEmpty();
        }
    }

    @Test
    @Tag("slow")
    void aLongKernelIsLaunchedInPiecesAndItsListingSaysSo() {
        KernelListing brute = Runs.on(
                        TestDevices.OPENCL, "pipeline: {kernel: polygons-brute, points: 45001, frames: 1, sets: 1}")
                .map()
                .orElseThrow()
                .kernels()
                .get(0);
        assertThat(String.join("\n", brute.facts()))
                .contains("count = 45001", "pan_x = 0.0", "in each of 2 pieces", "Build log: ");
    }

    @ParameterizedTest
    @EnumSource(TestDevices.class)
    @Tag("slow")
    void aLiveRunFollowsTheDragAndPausesIntoItsLastFrames(TestDevices backend) throws Exception {
        Live live = new Live();
        Scenario scenario = Runs.scenario("pipeline: {points: 50, pan: false%s}"
                .formatted(
                        backend == TestDevices.MODEL
                                ? ", stage-times: {upload: 3us, compute: 5us, readback: 2us, render: 4us}"
                                : ""));
        DeviceChoice device = DeviceChoice.parse(backend.option());
        CompletableFuture<Run> paused = CompletableFuture.supplyAsync(
                () -> new Runner(Runs.inThisProcess()).runLive(scenario, device, live, Progress.NONE));
        live.panBy(3, 4);
        while (!paused.isDone()
                && live.takeGlimpse()
                        .flatMap(glimpse -> glimpse.end().ring().shown())
                        .filter(shown -> shown.frame() > 7000)
                        .isEmpty()) {
            Thread.sleep(20);
        }
        live.pause();
        Run run = paused.get();

        FrameStage oldest = run.trace().stateAt(Trace.START).ring().shown().orElseThrow();
        // What is kept, up to a segment of the trace more, and the frames that were still open.
        assertThat(run.trace().size()).isLessThan(102_000);
        assertThat(run.trace().get(0)).extracting(Entry::step, Entry::timeNanos).containsExactly(1, 0L);
        assertThat(run.map().orElseThrow().frame(oldest.frame()).pan()).isEqualTo(new Pan(3, 4));
        assertThat(run.map().orElseThrow().wrongLabels()).isZero();
        assertThat(IntStream.range(-1, 60).mapToObj(new Narrator(run)::sentenceAt))
                .allMatch(sentence -> sentence.endsWith("."));
    }
}
