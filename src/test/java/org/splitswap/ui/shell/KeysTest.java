package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.run.scenario.Operation;
import org.splitswap.run.scenario.Scenario;
import org.splitswap.show.figure.draw.Palette;

/** Which control gets a key, where that depends on the focus. */
@Tag("slow")
class KeysTest {
    @Test
    void undoIsTheFieldsWhileItHasTypingAndOtherwiseTheRuns() throws Exception {
        try (WindowRobot user = new WindowRobot("opendsa")) {
            Scenario opened = user.workbench.scenario();
            user.push(KeyCode.SHORTCUT, KeyCode.L).write("1K").type(KeyCode.ENTER);
            Scenario edited = user.awaitRest().workbench.scenario();
            assertThat(edited.steps()).hasSize(opened.steps().size() + 1);

            user.write("2").push(KeyCode.SHORTCUT, KeyCode.Z);
            assertThat(user.awaitRest()
                            .lookup("#request")
                            .queryTextInputControl()
                            .getText())
                    .isEmpty();
            assertThat(user.workbench.scenario()).isEqualTo(edited);
            user.push(KeyCode.SHORTCUT, KeyCode.Z);
            assertThat(user.awaitRest().workbench.scenario()).isEqualTo(opened);
            user.type(KeyCode.ESCAPE).push(KeyCode.SHORTCUT, KeyCode.Y);
            assertThat(user.awaitRest().workbench.scenario()).isEqualTo(edited);
        }
    }

    @Test
    void bothDeleteKeysDeleteALine() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            for (KeyCode key : List.of(KeyCode.BACK_SPACE, KeyCode.DELETE)) {
                user.clickOn("alloc B 240K").type(key);
                assertThat(user.awaitRest().workbench.scenario().steps())
                        .extracting(Operation::text)
                        .doesNotContain("alloc B 240K");
                user.push(KeyCode.SHORTCUT, KeyCode.Z);
                user.awaitRest().clickOn("alloc A 100K");
            }
        }
    }

    @Test
    void aRequestTypedWhilePresentingFiresNoShortcutAndEscLeavesTheFieldFirst() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.type(KeyCode.F11);
            user.awaitRest()
                    .push(KeyCode.SHORTCUT, KeyCode.L)
                    .type(KeyCode.D, KeyCode.E, KeyCode.F, KeyCode.SPACE)
                    .write("9K")
                    .type(KeyCode.ENTER);
            assertThat(user.text("#place")).contains("alloc def 9K");
            assertThat(user.workbench.playback().palette()).isEqualTo(Palette.LIGHT);
            user.type(KeyCode.ESCAPE);
            assertThat(user.awaitRest().models.display().presenting().get()).isTrue();
            user.type(KeyCode.ESCAPE);
            assertThat(user.awaitRest().models.display().presenting().get()).isFalse();
        }
    }

    @Test
    void presentingKeepsTheSettingsWithinReach() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.type(KeyCode.F11);
            user.awaitRest().clickOn("#sets .increment-arrow-button");
            assertThat(user.text("#timeline .status")).contains("one every 5 ms");
            user.clickOn("#call-sidebar");
            assertThat(user.awaitRest().lookup(".sidebar").tryQuery()).isPresent();
            assertThat(user.models.display().presenting().get()).isTrue();
        }
    }

    @Test
    void aLessonWithNoSidebarHasAFieldForRequestsToo() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.interact(() ->
                    user.models.opener().open(List.of(Lessons.course().get(0).name())));
            user.awaitRest().push(KeyCode.SHORTCUT, KeyCode.L).type(KeyCode.F);
            assertThat(user.awaitRest()
                            .lookup("#large-request")
                            .queryTextInputControl()
                            .getText())
                    .isEqualTo("f");
        }
    }
}
