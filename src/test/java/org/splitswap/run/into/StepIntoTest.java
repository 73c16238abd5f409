package org.splitswap.run.into;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.splitswap.base.Progress;
import org.splitswap.base.Resources;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.OwnKernels;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.MapResult;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.RunState;
import org.splitswap.run.scenario.yaml.ScenarioWriter;
import org.splitswap.runtime.cluster.OwnLabeller;
import org.splitswap.runtime.geo.Atlas;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.narrate.kernel.StepInSentences;

@Tag("slow")
class StepIntoTest {
    private static final Run POLYGONS = Runs.modelled("pipeline: {points: 5000, frames: 3}");

    @Test
    void aPointOnACoastTestsEdgesThatAPointInOpenSeaSkips() {
        SteppedInto coast =
                into(POLYGONS, new StepTarget(Optional.empty(), 0, OptionalInt.empty(), OptionalInt.empty()));
        SteppedInto.Point quick = coast.contrast().orElseThrow();
        SteppedInto sea = into(POLYGONS, StepTarget.ofPoint(0, quick.index()));

        assertThat(sea.run().launch().orElseThrow().source().text()).isEqualTo(Resources.text("/kernels/polygons.cl"));
        assertThat(quick.label()).isEqualTo(Atlas.OUTSIDE);
        assertThat(entersTheSearch(coast)).isTrue();
        assertThat(entersTheSearch(sea)).isFalse();
        assertThat(sea.contrast()).isEqualTo(coast.followed());
        assertThat(words(coast))
                .contains(
                        "is slower: a coast or border crosses",
                        "tests %s edges"
                                .formatted(coast.followed().orElseThrow().work().edges()),
                        "open sea never runs");
        assertThat(words(sea)).contains("at sea", "tests no edge", "is quick");
    }

    @ParameterizedTest
    @CsvSource({"kernel: polygons, 2100", "kernel: grid, 2100", "kernel: polygons-brute, 1", "chunks: 3, 2100"})
    void theFollowedPointGetsTheLabelThatTheMapShows(String key, int points) {
        Run run = Runs.modelled("pipeline: {points: %s, frames: 3, %s}".formatted(points, key));
        MapResult map = run.map().orElseThrow();

        for (int point : new TreeSet<>(List.of(points * 2 / 3, points - 1))) {
            SteppedInto.Point followed =
                    into(run, StepTarget.ofPoint(2, point)).followed().orElseThrow();
            assertThat(List.of(followed.index(), followed.label()))
                    .containsExactly(point, map.labels(map.frame(2)).get(point));
        }
    }

    @Test
    void theLaunchIsAScenarioLikeAnyOther() {
        Run inside = into(POLYGONS, StepTarget.ofPoint(1, 4321)).run();

        assertThat(Runs.entries(Runs.modelled(ScenarioWriter.write(inside.scenario()))))
                .isEqualTo(Runs.entries(inside));
    }

    @Test
    void aKernelWithAProblemOpensAtIt() {
        Run run = Runs.modelled(OwnKernels.pipeline(OwnKernels.text("labels[i] = 1;"), "points: 1000", "frames: 1"));
        SteppedInto into = into(run, new StepTarget(Optional.empty(), 0, OptionalInt.empty(), OptionalInt.empty()));

        assertThat(into.item()).isEqualTo(1000);
        assertThat(into.run().trace().get(into.cursor()).event()).isInstanceOf(WarpEvent.Found.class);
    }

    @Test
    void aTaskThatClustersHasAKernelToo() {
        Run run = Runs.modelled(
                "tasks: [{name: a, device: gpu, cluster: {kernel: grid, points: 600}}, {name: b, time: 1ms}]");
        StepTarget target = new StepTarget(Optional.of("a"), 0, OptionalInt.empty(), OptionalInt.of(599));

        assertThat(into(run, target).item()).isEqualTo(599);
        assertThatThrownBy(
                        () -> into(run, new StepTarget(Optional.of("b"), 0, OptionalInt.empty(), OptionalInt.empty())))
                .hasMessageContaining("no task 'b' that clusters");
    }

    @Test
    void whatTheRunLacksIsRefused() {
        assertThatThrownBy(() -> into(POLYGONS, StepTarget.ofPoint(3, 0)))
                .hasMessageContaining("no kernel ran for frame 3");
        assertThatThrownBy(() -> into(POLYGONS, StepTarget.ofPoint(0, 5000)))
                .hasMessageContaining("it labels points 0 to 4,999");
        assertThatThrownBy(() -> into(Runs.example("stallings"), StepTarget.ofPoint(0, 0)))
                .hasMessageContaining("only a pipeline's frame");
    }

    /** Whether the followed lane takes the branch at which the cursor stands. */
    private static boolean entersTheSearch(SteppedInto into) {
        Trace<RunState> trace = into.run().trace();
        WarpEvent.Branch branch = IntStream.iterate(
                        into.cursor(), event -> trace.stepAt(event) == trace.stepAt(into.cursor()), event -> event - 1)
                .mapToObj(event -> trace.get(event).event())
                .filter(WarpEvent.Branch.class::isInstance)
                .map(WarpEvent.Branch.class::cast)
                .findFirst()
                .orElseThrow();
        return (branch.taken() >>> into.item() % OwnLabeller.WARP & 1) == 1;
    }

    private static String words(SteppedInto into) {
        return String.join(" ", new StepInSentences(into).sentences());
    }

    private static SteppedInto into(Run run, StepTarget target) {
        return StepInto.of(run, target, Progress.NONE);
    }
}
