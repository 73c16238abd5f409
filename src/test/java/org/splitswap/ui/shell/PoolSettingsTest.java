package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Sizes;
import org.splitswap.run.scenario.Operation;

@Tag("slow")
class PoolSettingsTest {
    @Test
    void anExamIsTypedInAndTriedUnderAnotherAllocator() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.choose("New pool").clickOn("#pool-allocator").clickOn("first-fit");
            user.clickOn("#pool-holes").write("100, 500, 300").clickOn("OK");
            user.awaitRest().clickOn("#request").write("212").type(KeyCode.ENTER);
            user.awaitRest().write("request B 417").type(KeyCode.ENTER);
            assertThat(user.text("#sentence")).contains("Out of memory", "Best fit would have served it");

            user.clickOn("#allocator").clickOn("buddy");
            assertThat(user.text("#notice")).contains("'holes' does not apply to buddy");
            user.clickOn("#allocator").clickOn("best-fit");
            user.awaitRest();

            assertThat(user.workbench.scenario().pool().conventions().holes()).containsExactly(100L, 500L, 300L);
            assertThat(user.workbench
                            .playback()
                            .run()
                            .orElseThrow()
                            .history()
                            .demand()
                            .failed())
                    .isEmpty();
        }
    }

    @Test
    void thePoolTabHasTheKeysThatApply() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.clickOn("Pool");
            user.awaitRest();
            assertThat(user.lookup("#key-holes").tryQuery()).isEmpty();
            user.clickOn("#key-page").write("3K").type(KeyCode.ENTER);
            assertThat(user.text("#notice")).contains("page must be a power of two");
            user.type(KeyCode.END).eraseText(2).write("4K").type(KeyCode.ENTER);
            user.awaitRest().checkLegibility("the Pool tab");

            user.clickOn("Operations").clickOn("#request").write("Z 3 pages").type(KeyCode.ENTER);

            user.awaitRest();
            assertThat(user.workbench.scenario().steps()).contains(Operation.alloc("Z", 12 * Sizes.K));
        }
    }
}
