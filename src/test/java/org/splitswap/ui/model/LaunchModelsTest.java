package org.splitswap.ui.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.base.trace.Trace;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.run.scenario.launch.LaunchSizes;
import org.splitswap.runtime.simt.trace.WarpEvent;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.ui.Home;
import org.splitswap.ui.ProgramDrafts;
import org.splitswap.ui.ProgramKind;
import org.splitswap.ui.code.LineStepper;
import org.splitswap.ui.warp.LaunchEdits;
import org.splitswap.ui.warp.WarpStepper;

/** Editing and stepping a launch, with no window. */
class LaunchModelsTest {
    private static final String TWO_GROUPS = """
            launch:
              global: 16
              local: 8
              warp: 4
              group: 0
              args: {data: {count: 13, fill: index}}
              source: |
                __kernel void odd(__global int *data) {
                    int i = get_global_id(0);
                    if (i % 2 == 1)
                        data[i] = -1;
                }
            """;

    @TempDir
    Path folder;

    private static WarpEvent.Statement statement(WorkbenchDriver user) {
        Playback playback = user.workbench.playback();
        return playback.run()
                .orElseThrow()
                .trace()
                .stateAt(playback.cursor().get())
                .group()
                .orElseThrow()
                .currentWarp()
                .statement()
                .orElseThrow();
    }

    private static List<Integer> data(Run run) {
        return requireNonNull(run.launch().orElseThrow().result().buffers().get("data")).numbers().stream()
                .map(Number::intValue)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"4 × 2", "4x2", "[4, 2]", " 4 2 ", "4,2", "4 X 2"})
    void twoSizesAreReadHoweverTheyAreTyped(String typed) {
        try (WorkbenchDriver user = new WorkbenchDriver(TWO_GROUPS)) {
            Run run = user.after(() -> new LaunchEdits(user.workbench).setGlobal(typed));

            assertThat(LaunchSizes.global(run.launch().orElseThrow().range())).containsExactly(4, 2);
        }
    }

    @Test
    void aBadSettingIsRefusedAndAGoodOneRunsAndCanBeUndone() {
        try (WorkbenchDriver user = new WorkbenchDriver(TWO_GROUPS)) {
            LaunchEdits edits = new LaunchEdits(user.workbench);
            Scenario opened = user.workbench.scenario();

            assertThat(List.of(
                            edits.setLocal("5"),
                            edits.setGroup("2"),
                            edits.setGlobal("many"),
                            edits.setArgument("data", "count: -1"),
                            edits.setArgument("data", "")))
                    .containsOnly(false);
            assertThat(user.workbench.scenario()).isEqualTo(opened);

            assertThat(data(user.after(() -> edits.setArgument("data", "[7, 7, 7]"))))
                    .containsExactly(7, -1, 7);
            assertThat(user.after(() -> edits.setGroup("1"))
                            .launch()
                            .orElseThrow()
                            .group()
                            .index())
                    .isOne();
            assertThat(user.after(() -> edits.setGlobal("8"))
                            .launch()
                            .orElseThrow()
                            .group()
                            .index())
                    .as("the group that is left")
                    .isZero();
            user.after(user.workbench::undo);
            user.after(user.workbench::undo);
            assertThat(user.after(user.workbench::undo).scenario()).isEqualTo(opened);
        }
    }

    @Test
    void aProblemOfAnotherGroupIsShownInThatGroup() {
        try (WorkbenchDriver user = new WorkbenchDriver(TWO_GROUPS)) {
            Run run = user.after(new WarpStepper(user.workbench)::nextProblem);

            assertThat(run.launch().orElseThrow().group().index()).isOne();
            assertThat(run.trace().get(user.workbench.playback().cursor().get()).event())
                    .isInstanceOfSatisfying(
                            WarpEvent.Found.class,
                            found -> assertThat(found.problem().item()).isEqualTo(13));
        }
    }

    @Test
    void aRaceBetweenGroupsIsShownInTheLaterOne() {
        try (WorkbenchDriver user =
                new WorkbenchDriver(TWO_GROUPS.replace("-1", "data[i + 8]").replace("13", "24"))) {
            Run run = user.after(new WarpStepper(user.workbench)::nextProblem);

            assertThat(run.launch().orElseThrow().group().index()).isOne();
            assertThat(run.trace().get(user.workbench.playback().cursor().get()).event())
                    .isInstanceOf(WarpEvent.Found.class);
        }
    }

    @Test
    void steppingByALaneSkipsOtherWarpsAndTheLinesThatItSitsOut() {
        try (WorkbenchDriver user = new WorkbenchDriver(TWO_GROUPS)) {
            Playback playback = user.workbench.playback();
            WarpStepper stepper = new WarpStepper(user.workbench);
            playback.jumpTo(Trace.START);
            assertThat(stepper.step(1)).as("all warps step as any run does").isFalse();

            playback.select(new Target.OfLane(6));
            stepper.scope().set(WarpStepper.Scope.LANE);
            List<Integer> lines = new ArrayList<>();
            for (int direction : List.of(1, 1, 1, -1)) {
                stepper.step(direction);
                assertThat(statement(user).warp()).isOne();
                lines.add(statement(user).line());
            }

            assertThat(lines).containsExactly(2, 3, 3, 2);
        }
    }

    @Test
    void aBreakpointStopsAtEachWarpInBothDirections() {
        try (WorkbenchDriver user = new WorkbenchDriver(TWO_GROUPS)) {
            LineStepper stepper = new LineStepper(user.models, ProgramKind.KERNEL);
            user.workbench.playback().jumpTo(Trace.START);
            stepper.toggle(user.models.kernel().text().get(), 4);
            List<Integer> warps = new ArrayList<>();
            for (Runnable move : List.<Runnable>of(stepper::forwards, stepper::forwards, stepper::backwards)) {
                move.run();
                assertThat(statement(user).line()).isEqualTo(4);
                warps.add(statement(user).warp());
            }

            assertThat(warps).containsExactly(0, 1, 0);
        }
    }

    @Test
    void aTypedKernelIsCheckedRunsWithItsNewParameterAndSurvivesARestart() {
        String typed;
        try (WorkbenchDriver user =
                new WorkbenchDriver(TWO_GROUPS, Runs.NO_OPENCL, new Home(Optional.of(folder), warning -> {}))) {
            ProgramEditor kernel = user.models.kernel();
            Run before = user.workbench.playback().run().orElseThrow();
            kernel.text().set(kernel.text().get().replace("-1", "mark"));
            kernel.check();
            user.waitUntil(() -> kernel.problem().get().isPresent());
            assertThat(kernel.problem().get().orElseThrow().line()).isEqualTo(4);

            typed = kernel.text().get().replace("*data)", "*data, int mark)");
            kernel.text().set(typed);
            kernel.run();
            user.waitUntil(() ->
                    !user.workbench.playback().run().orElseThrow().scenario().equals(before.scenario()));
            assertThat(user.workbench.scenario().launch().orElseThrow().args()).containsOnlyKeys("data", "mark");
            assertThat(kernel.edited().get()).isFalse();
        }
        try (WorkbenchDriver user =
                new WorkbenchDriver(TWO_GROUPS, Runs.NO_OPENCL, new Home(Optional.of(folder), warning -> {}))) {
            assertThat(user.models.kernel().offer().map(ProgramDrafts.Draft::text))
                    .contains(typed);
            assertThat(user.models.loop().drafts()).isEmpty();
        }
    }

    @Test
    void aNewKernelAndADroppedFileBothRun() throws IOException {
        Path file = Files.writeString(
                folder.resolve("mine.cl"),
                "\uFEFF__kernel void mine(__global int *data) {\r\n    data[get_global_id(0)] = 5;\r\n}\r\n");
        try (WorkbenchDriver user = new WorkbenchDriver("{pool: {size: 1M}, steps: [alloc A 1K]}")) {
            assertThat(user.after(new LaunchEdits(user.workbench)::newKernel)
                            .launch()
                            .orElseThrow()
                            .result()
                            .problems())
                    .isEmpty();

            assertThat(data(user.after(() -> user.models.opener().open(List.of(file)))))
                    .contains(5);
            assertThat(user.models.kernel().text().get())
                    .startsWith("__kernel void mine")
                    .doesNotContain("\r");
            assertThat(user.models.kernel().edited().get()).isFalse();
        }
    }
}
