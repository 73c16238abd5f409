package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AllocatorsWindowTest {
    @Test
    void twoClicksPutAPipelinesBuffersUnderEveryAllocator() throws Exception {
        try (WindowRobot user = new WindowRobot("pipeline-buffers")) {
            user.clickOn("#compare-allocators")
                    .clickOn((Node node) ->
                            node instanceof Label label && label.getText().equals("All allocators"));
            user.awaitRest();
            assertThat(user.canvas("#allocators").getAccessibleText()).contains("Buddy", "(40%)", "PyTorch");

            user.type(KeyCode.HOME).type(KeyCode.RIGHT, 3).type(KeyCode.LEFT);
            assertThat(user.text("#allocators .header .status")).startsWith("Operation 2 of");

            user.clickOn("#compare-pytorch");
            user.awaitRest();
            assertThat(user.canvas("#allocators").getAccessibleText()).doesNotContain("PyTorch");
            user.type(KeyCode.U);
            assertThat(user.awaitRest().lookup("#allocators").tryQuery()).isEmpty();
        }
    }
}
