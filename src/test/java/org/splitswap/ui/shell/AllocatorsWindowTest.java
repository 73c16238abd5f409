package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.base.Sizes;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;
import org.splitswap.ui.control.FigureCanvas;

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

    @Test
    void aClickedHoleIsAnAnswerAndAClickedBlockIsNotFreed() throws Exception {
        try (WindowRobot user = new WindowRobot("five-holes")) {
            user.type(KeyCode.Q);
            user.clickOn("#pool", Target.OfBlock.class::isInstance);
            user.clickOn(
                    "#pool",
                    target -> target instanceof Target.OfExtent hole
                            && hole.extent().size() == 600 * Sizes.K);
            assertThat(user.text("#verdict-of-answer .lead")).contains("Right: 600K");
            assertThat(user.workbench.scenario().steps()).hasSize(4);
            assertThat(user.lookup("#binary").query().isVisible()).isFalse();
        }
    }

    @Test
    void buddysAddressesTurnBinaryAndItsFiguresFitANarrowPanel() throws Exception {
        try (WindowRobot user = new WindowRobot("buddy-exam")) {
            user.clickOn("#binary");
            user.awaitRest().checkLegibility("binary");
            assertThat(user.workbench.playback().viewpoint().get().orElseThrow().binary())
                    .isTrue();
            user.interact(() -> user.models.opener().open(List.of(Path.of("waiting-for-memory"))));
            user.resize(1024, 744);
            user.awaitRest().checkLegibility("beside a task graph");
        }
    }

    @Test
    void theHistoryGrowsAndShrinksWithTheCursorAloneAndSideBySide() throws Exception {
        try (WindowRobot user = new WindowRobot("five-holes")) {
            user.clickOn("#history-toggle").type(KeyCode.END).type(KeyCode.PAGE_UP);
            assertThat(user.text("#history .header .status")).isEqualTo("Operation 3 of 4: alloc C 112K");
            assertThat(user.lookup("#chart").tryQuery()).isEmpty();
            user.checkLegibility("history");
            FigureCanvas canvas = user.canvas("#history");
            user.clickOn(
                    canvas,
                    canvas.figure().spots().stream()
                            .filter(spot -> spot.tip().get().equals("alloc A 212K"))
                            .findFirst()
                            .orElseThrow()
                            .rect());
            assertThat(Legibility.texts(user.awaitRest().canvas("#history").figure()))
                    .contains("alloc A 212K")
                    .doesNotContain("alloc B 417K");

            user.type(KeyCode.U).type(KeyCode.END);
            assertThat(Legibility.texts(user.awaitRest().canvas("#allocators").figure()))
                    .contains("Best fit", "alloc B 417K", "no room");
            user.checkLegibility("histories");
            user.clickOn("#compare-history");
            assertThat(Legibility.texts(user.awaitRest().canvas("#allocators").figure()))
                    .contains("failures")
                    .doesNotContain("alloc B 417K");
        }
    }
}
