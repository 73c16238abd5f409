package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.run.result.Run;
import org.splitswap.show.figure.draw.Target;
import org.splitswap.show.figure.paper.Legibility;
import org.testfx.util.WaitForAsyncUtils;

@Tag("slow")
class WarpWindowTest {
    @Test
    void aStudentPredictsASplitBreaksTheKernelAndFindsTheProblem() throws Exception {
        try (WindowRobot user = new WindowRobot("divergent-branch")) {
            user.resize(1366, 700);
            assertThat(List.of("#pool", "#timeline", "#request", "#allocator"))
                    .noneMatch(other -> user.lookup(other).tryQuery().isPresent());
            user.type(KeyCode.S);
            assertThat(words(user)).contains("The warp splits: 4 lanes go in, 4 wait");
            assertThat(user.code("#kernel-text").getParagraph(5).getParagraphStyle())
                    .contains("lit-line");
            user.checkLegibility("a split");

            user.type(KeyCode.LEFT, KeyCode.Q);
            for (int lane : List.of(0, 1, 2, 5, 6, 1)) {
                user.clickOn("#warp", new Target.OfLane(lane)::equals);
            }
            assertThat(user.awaitRest().lookup("#lanes").queryTextInputControl().getText())
                    .isEqualTo("0, 2, 5, 6");
            user.checkLegibility("a prediction");
            user.clickOn("#answer-lanes");
            assertThat(words(user))
                    .contains("Warp 0 runs line 7 in 4 of its 8 lanes")
                    .doesNotContain("✓");
            assertThat(user.lookup((Node node) -> node instanceof Label label
                                    && label.getText().contains("Right: 0, 2, 5, 6"))
                            .tryQuery())
                    .isPresent();
            user.interact(user.models.tutor()::close);

            user.awaitRest().type(KeyCode.I);
            CodeArea area = user.code("#kernel-text");
            user.interact(() -> area.moveTo(area.getText().indexOf("] = label")));
            user.write(" +");
            user.awaitText("#kernel-verdict", "Line 11");
            user.write(" 1").push(KeyCode.SHORTCUT, KeyCode.ENTER);
            WaitForAsyncUtils.waitFor(
                    60,
                    TimeUnit.SECONDS,
                    () -> user.models.kernel().textOfRun().get().contains("i + 1"));
            user.awaitRest().clickOn("#done-writing");
            user.awaitRest().clickOn("Results");
            user.awaitRest().clickOn("Line 11: out of bounds");
            assertThat(words(user)).contains("Out of bounds at labels[8]: work-item 7");

            user.clickOn("Launch")
                    .clickOn("#launch-arg-labels")
                    .push(KeyCode.SHORTCUT, KeyCode.A)
                    .write("count: 9")
                    .type(KeyCode.ENTER);
            assertThat(user.awaitRest()
                            .workbench
                            .playback()
                            .run()
                            .flatMap(Run::launch)
                            .orElseThrow()
                            .result()
                            .problems())
                    .isEmpty();
            user.clickOn("#launch-warp").clickOn("32");
            assertThat(words(user)).contains("lanes 8–31: past the end of the work-group");
            user.checkLegibility("a wide warp");
            user.type(KeyCode.F11);
            user.awaitRest().checkLegibility("presenting");

            user.interact(() -> user.models.opener().open(List.of(Path.of("stallings"))));
            assertThat(user.awaitRest().lookup("#warp").tryQuery()).isEmpty();
            assertThat(user.lookup("#pool").tryQuery()).isPresent();
        }
    }

    private static String words(WindowRobot user) throws TimeoutException {
        return String.join(
                "\n", Legibility.texts(user.awaitRest().canvas("#warp").figure()));
    }
}
