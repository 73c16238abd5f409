package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.run.result.Run;
import org.splitswap.runtime.cluster.OwnKernel;

@Tag("slow")
class StepInWindowTest {
    @Test
    void aUserFollowsBothKindsOfPointAndThenWritesAKernel() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            Run pipeline = user.workbench.playback().run().orElseThrow();
            user.type(KeyCode.J);
            assertThat(user.awaitRest().text("#inside-headline")).contains("is slower: a coast or border crosses");

            user.clickOn("#other-point");
            assertThat(user.awaitRest().text("#inside-words")).contains("lies at sea", "tests no edge");
            user.clickOn("#step-out");
            assertThat(user.awaitRest().workbench.playback().run()).containsSame(pipeline);

            user.doubleClickOn(user.canvas("#map"));
            assertThat(user.awaitRest().text("#inside-headline")).startsWith("Point ");
            user.type(KeyCode.J);
            user.awaitRest().push(KeyCode.SHIFT, KeyCode.I);
            assertThat(user.awaitRest().text("#own-kernel-words")).startsWith("Modelled: yours ");
            assertThat(user.code("#kernel-text").getText())
                    .isEqualTo(OwnKernel.template().text());
            user.checkLegibility("writing the pipeline's kernel");
        }
    }
}
