package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.cluster.KernelKind;
import org.splitswap.runtime.pipeline.Fault;
import org.splitswap.runtime.pipeline.RingSettings;
import org.splitswap.runtime.pipeline.StageTimes;

class ScenarioEditsTest {
    private static final String FIXED =
            "pipeline: {points: 900, kernel: grid, frames: 6, stage-times: {upload: 1ms, compute: 6ms, readback: 1ms, render: 2ms}}";
    private static final String FREE = "pipeline: {points: 900, kernel: grid, frames: 6}";

    static Stream<Named<Consumer<WorkbenchDriver>>> costs() {
        return Stream.of(
                Named.of("staging", user -> user.lab.setPinned(false)),
                Named.of("read back", user -> user.lab.setReadback(false)),
                Named.of("buffers", user -> user.lab.setBuffers(RingSettings.Buffers.DRIVER_PER_FRAME)),
                Named.of("points", user -> user.edits.setPoints(70)),
                Named.of("kernel", user -> user.edits.setKernel(KernelKind.POLYGONS)));
    }

    @ParameterizedTest
    @MethodSource("costs")
    void aSettingThatFixedTimesOverrideKeepsThemAndSaysSo(Consumer<WorkbenchDriver> change) {
        try (WorkbenchDriver user = new WorkbenchDriver(FIXED)) {
            StageTimes before = stages(user.after(() -> {}));
            Run changed = user.after(() -> change.accept(user));
            assertThat(stages(changed)).isEqualTo(before);
            assertThat(user.notice().text()).contains("stage-times override it");
            assertThat(user.takeOffer().scenario())
                    .isEqualTo(changed.scenario().withRing(ring -> ring.stageTimes = Optional.empty()));
        }
    }

    @Test
    void choosingWhatIsChosenMakesNoRun() {
        try (WorkbenchDriver user = new WorkbenchDriver(FIXED)) {
            Run before = user.after(() -> {});
            assertThat(user.after(() -> user.lab.setPinned(true))).isSameAs(before);
            assertThat(user.after(() -> user.lab.setFault(Fault.NONE))).isSameAs(before);
            assertThat(user.after(() -> user.edits.setSets(2))).isSameAs(before);
        }
    }

    @Test
    void pageableStagingSlowsOnlyTheTransfersAndPinnedUndoesThat() {
        try (WorkbenchDriver user = new WorkbenchDriver(FREE)) {
            StageTimes pinned = stages(user.after(() -> {}));
            StageTimes pageable = stages(user.after(() -> user.lab.setPinned(false)));
            assertThat(pageable)
                    .isEqualTo(new StageTimes(
                            7 * pinned.upload(), pinned.compute(), 7 * pinned.readback(), pinned.render()));
            assertThat(user.workbench.notices().current().get()).isEmpty();
            assertThat(stages(user.after(() -> user.lab.setPinned(true)))).isEqualTo(pinned);
        }
    }

    @Test
    void aFaultSaysThatItBringsTimesAndWhatItOverrides() {
        try (WorkbenchDriver user = new WorkbenchDriver(FREE)) {
            user.after(() -> user.lab.setFault(Fault.WAIT_ON_BACK));
            assertThat(user.notice().text()).contains("fixed stage times");
            user.after(() -> user.lab.setPinned(false));
            assertThat(user.notice().text()).contains("changes no time here", "fault");
            user.after(() -> user.lab.setPinned(true));
            assertThat(user.after(() -> user.lab.setFault(Fault.NONE)).scenario())
                    .isEqualTo(Runs.scenario(FREE));
            user.after(() -> user.lab.setWhenBusy(RingSettings.WhenBusy.SKIP));
            assertThat(user.notice().text()).contains("no interval");
        }
    }

    @Test
    void takingOutAScenariosOwnFaultKeepsItsTimes() {
        try (WorkbenchDriver user = new WorkbenchDriver("pipeline: {points: 900, kernel: grid, fault: wait-on-back}")) {
            assertThat(stages(user.after(() -> user.lab.setFault(Fault.NONE)))).isEqualTo(StageTimes.TEXTBOOK);
        }
    }

    private static StageTimes stages(Run run) {
        return run.timeline().stats().orElseThrow().stages();
    }
}
