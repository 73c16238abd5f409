package org.splitswap.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Progress;
import org.splitswap.base.Sizes;
import org.splitswap.run.engine.DeviceChoice;
import org.splitswap.run.engine.DeviceJob;
import org.splitswap.run.engine.Devices;
import org.splitswap.run.engine.Hardware;
import org.splitswap.run.engine.Runs;
import org.splitswap.run.result.Run;
import org.splitswap.run.result.SavedRun;
import org.splitswap.run.scenario.Operation;
import org.splitswap.runtime.device.Backend;
import org.splitswap.runtime.device.DeviceException;
import org.splitswap.runtime.device.DeviceInfo;

class DeviceMenuTest {
    private static final String POOL = "{pool: {size: 1M}, steps: [alloc a 100K]}";
    private static final String FIXED = "pipeline: {points: 9, kernel: grid, frames: 3, " + Runs.TEXTBOOK_TIMES + "}";
    private static final DeviceChoice CARD = DeviceChoice.numbered(0);

    private final List<Thread> searchers = new CopyOnWriteArrayList<>();

    /** One card, which fails to open. */
    private final Hardware card = new Hardware.InThisProcess(
            List.of(new Backend(new DeviceInfo("Card", DeviceInfo.Kind.GPU, Sizes.G, Sizes.G, 1), () -> {
                throw new DeviceException("Card is asleep");
            })),
            List.of());

    private final Devices devices = new Devices(new Hardware() {
        @Override
        public Inventory search() {
            searchers.add(Thread.currentThread());
            return card.search();
        }

        @Override
        public <T> T perform(int device, DeviceJob<T> job, Progress progress) {
            return card.perform(device, job, progress);
        }
    });

    @Test
    void onTheModelNothingLooksForDevicesUntilTheMenuOpensAndThenNotOnTheWindowsThread() {
        try (WorkbenchDriver user = new WorkbenchDriver(POOL, devices)) {
            DeviceMenu menu = user.workbench.deviceMenu();
            menu.searchIfUnnamed();
            user.after(() -> user.editor.insert("4K"));
            user.open(FIXED);
            assertThat(menu.name()).isEqualTo("The model");
            assertThat(searchers).isEmpty();

            menu.search();
            user.waitUntil(() -> menu.found().isPresent());
            assertThat(menu.items())
                    .extracting(DeviceMenu.Item::name)
                    .containsExactly("Automatic", "GPU: Card", "The model");
            assertThat(searchers).hasSize(1).doesNotContain(Thread.currentThread());
        }
    }

    @Test
    void theChoiceOutlastsFilesEditsRevertingAndLessons() {
        try (WorkbenchDriver user = new WorkbenchDriver(FIXED, devices)) {
            assertThat(user.after(() -> user.edits.setDevice(CARD)).scenario()).isEqualTo(Runs.scenario(FIXED));
            assertThat(user.notice().text()).contains("fixes its stage times");
            assertThat(user.notice().offer()).isPresent();
            user.open(FIXED);
            assertThat(user.after(() -> user.edits.setSets(3))
                            .ring()
                            .orElseThrow()
                            .sets())
                    .isEqualTo(3);
            Run modelled = user.after(user.edits::revert);
            assertThat(user.workbench.device()).isEqualTo(CARD);

            user.workbench.present(SavedRun.fresh(modelled));
            assertThat(user.workbench.deviceMenu().name()).isEqualTo("The model (lesson)");
            user.open(FIXED);
            assertThat(user.workbench.device()).isEqualTo(CARD);
        }
    }

    @Test
    void takingTheModelAfterAFailureIsAChoiceThatStays() {
        try (WorkbenchDriver user = new WorkbenchDriver(POOL, devices)) {
            user.after(() -> user.edits.setDevice(CARD));
            user.after(() -> user.editor.insert("mine 8K"));
            assertThat(user.notice().text()).startsWith("Card is asleep");
            assertThat(user.workbench.canRedo().get()).isTrue();
            assertThat(user.takeOffer().scenario().steps())
                    .extracting(Operation::text)
                    .contains("alloc mine 8K");
            assertThat(user.open("{pool: {size: 1M}, steps: [alloc z 1K]}")
                            .scenario()
                            .steps())
                    .hasSize(1);
            assertThat(user.workbench.device()).isEqualTo(DeviceChoice.MODEL);
        }
    }

    @Test
    void aChangeOfDeviceIsUndoneLikeAnyOther() {
        try (WorkbenchDriver user = new WorkbenchDriver(FIXED, devices)) {
            user.after(() -> user.edits.setDevice(CARD));
            user.after(user.workbench::undo);
            assertThat(user.workbench.device()).isEqualTo(DeviceChoice.MODEL);
            user.after(user.workbench::redo);
            assertThat(user.workbench.device()).isEqualTo(CARD);
        }
    }
}
