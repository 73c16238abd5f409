package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.runtime.exec.TaskEvent;
import org.splitswap.runtime.pipeline.FrameStage;
import org.splitswap.runtime.pipeline.Stage;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Target;
import org.testfx.util.WaitForAsyncUtils;

@Tag("slow")
class WindowTest {
    @Test
    void aPipelineIsSteppedByButtonKeyAndTimeline() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            assertThat(user.text("#badge")).isEqualTo("modelled");
            user.clickOn("#next-step");
            assertThat(user.text("#sentence")).startsWith("A-in asks for 7.63M");

            user.type(KeyCode.W);
            assertThat(user.text("#sentence")).startsWith("Swap: frame 0");
            assertThat(user.text("#map .status")).isEqualTo("frame 0, drawn from set A");

            FrameStage work = new FrameStage(Stage.COMPUTE, 3, 1);
            user.clickOn(
                    "#timeline",
                    target -> target instanceof Target.OfSpan span
                            && span.subject().equals(work)
                            && user.workbench
                                            .playback()
                                            .run()
                                            .orElseThrow()
                                            .trace()
                                            .get(span.event())
                                            .event()
                                    instanceof TaskEvent.Start);
            assertThat(user.text("#sentence")).startsWith("Frame 3 starts its kernel on set B");
            assertThat(user.workbench
                            .playback()
                            .viewpoint()
                            .get()
                            .orElseThrow()
                            .selection()
                            .lightsSet(1))
                    .isTrue();

            user.type(KeyCode.ESCAPE, KeyCode.END); // the span's line had the pool's place
            assertThat(user.text("#pool .status")).contains("64M free");
        }
    }

    @Test
    void theSetsControlMakesANewRun() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.clickOn("#sets .increment-arrow-button");
            assertThat(user.text("#timeline .status")).contains("one every 5 ms");
            user.clickOn("#revert");
            assertThat(user.text("#timeline .status")).contains("one every 7 ms");
        }
    }

    @Test
    void whatIfBWere300K() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            assertThat(user.lookup("#timeline").tryQuery()).isEmpty();
            user.doubleClickOn("alloc B 240K").write("300K").type(KeyCode.ENTER);
            assertThat(user.text("#sentence")).startsWith("B asks for 300K, rounded up to 512K");

            user.clickOn(
                    "#pool",
                    target -> target instanceof Target.OfBlock picked
                            && picked.block().name().equals("A"));
            assertThat(user.text("#place")).contains("free A");
            assertThat(user.text("#notice")).contains("Dropped 1 later line");
        }
    }

    @Test
    void aNewPoolTakesTypedRequests() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.choose("New pool");
            user.doubleClickOn("#pool-min-block").write("3K").clickOn("OK");
            assertThat(user.text(".problem")).contains("power of two");
            user.doubleClickOn("#pool-min-block").write("1K").clickOn("OK");

            user.awaitRest().clickOn("#request").write("lots").type(KeyCode.ENTER);
            assertThat(user.text("#notice")).contains("unknown operation 'lots'");
            user.eraseText(4).write("21 kb").type(KeyCode.ENTER);
            assertThat(user.text("#sentence")).contains("splits 5 times", "A takes the 32K block at 0");
        }
    }

    @Test
    void defragmentingMakesRoomAndTheEndReportsLeaks() throws Exception {
        try (WindowRobot user = new WindowRobot("neighbours")) {
            user.type(KeyCode.O);
            assertThat(user.text("#sentence")).contains("contiguous", "defragmenting");
            user.clickOn("#defragment");
            assertThat(user.text("#pool .status")).containsPattern("· 0% (external|recoverable)");
            assertThat(user.text("#chart .status")).isEqualTo("256K moved");
            user.type(KeyCode.END);
            assertThat(user.text("#leaks")).startsWith("1 failed request").contains("Never freed: 768K in 2 blocks");
        }
    }

    @Test
    void selectingATaskLightsItsBlockAndThePolicyCanBeChanged() throws Exception {
        try (WindowRobot user = new WindowRobot("policies")) {
            user.clickOn(
                    "#graph",
                    target -> target instanceof Target.OfTask node
                            && node.task().name().equals("load"));
            Viewpoint viewpoint =
                    user.awaitRest().workbench.playback().viewpoint().get().orElseThrow();
            assertThat(viewpoint.after().pool().blocks())
                    .map(viewpoint::targetOf)
                    .singleElement()
                    .matches(viewpoint.selection()::lights);

            user.clickOn("#policy").clickOn("critical-path");
            assertThat(user.text("#graph .status")).startsWith("critical-path");
        }
    }

    @Test
    void theEditorMarksAFaultRunsTheTextAndWarnsBeforeLosingIt() throws Exception {
        try (WindowRobot user = new WindowRobot("opendsa")) {
            user.choose("Edit as text")
                    .clickOn("#scenario-text")
                    .type(KeyCode.DOWN, 10)
                    .write("  - free Z")
                    .clickOn("Run");
            user.awaitText("#verdict", "Line 10: nothing named Z has been allocated");

            user.clickOn("#scenario-text")
                    .type(KeyCode.DOWN, 10)
                    .type(KeyCode.END)
                    .eraseText(1)
                    .write("A")
                    .clickOn("Run");
            user.awaitText("#place", "of 6");

            user.clickOn("Close").clickOn((Node node) -> node instanceof Button button && button.isCancelButton());
            assertThat(user.code("#scenario-text").getText()).endsWith("free A");
            user.clickOn("Close").clickOn("Discard");
            assertThat(user.awaitRest().lookup("#scenario-text").tryQuery()).isEmpty();
        }
    }

    @Test
    void theLiveMapIsDraggedClickedPausedAndSteppedBack() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.type(KeyCode.L);
            WaitForAsyncUtils.waitFor(
                    60,
                    TimeUnit.SECONDS,
                    () -> user.lookup("#live .status").queryLabeled().getText().contains("143 frames a second"));
            user.drag(user.canvas("#live")).dropBy(60, 0).clickOn(user.canvas("#live"));
            assertThat(user.lookup("#picked").queryLabeled().getText()).startsWith("Picked: ");

            user.clickOn("#pause-live");
            user.awaitRest().type(KeyCode.PAGE_UP);
            Viewpoint viewpoint =
                    user.awaitRest().workbench.playback().viewpoint().get().orElseThrow();
            assertThat(viewpoint
                            .run()
                            .map()
                            .orElseThrow()
                            .frame(viewpoint
                                    .after()
                                    .ring()
                                    .shown()
                                    .orElseThrow()
                                    .frame())
                            .pan()
                            .x())
                    .isGreaterThan(10);
        }
    }
}
