package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.run.result.Run;

@Tag("slow")
class ExerciseWindowTest {
    @Test
    void aStudentFailsTakesAHintPassesAndGoesOnToAPool() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.resize(1366, 700);
            user.clickOn("#learn").clickOn("Exercises").clickOn("#open-overlap");
            user.awaitRest().clickOn("#exercise-check");
            assertThat(user.text("#exercise-verdict")).startsWith("Failed: 2 of 6");
            assertThat(user.text("#exercise .reason")).isEqualTo("Seen: 14 ms. Wanted: at most 7 ms.");
            user.clickOn("#exercise-hint");
            assertThat(user.text("#exercise .lead")).isEqualTo("Hint 1 of 4");
            user.checkLegibility("a loop that fails");

            user.interact(() -> user.models
                    .loop()
                    .text()
                    .set(Exercises.bundled("longest-stage").solution().text()));
            assertThat(user.text("#exercise-verdict")).startsWith("Changed");
            user.clickOn("#loop-text").type(KeyCode.F7);
            assertThat(user.text("#exercise-verdict")).startsWith("Passed");
            user.clickOn("#exercise-next");
            assertThat(user.text("#exercise-title")).isEqualTo("Find the missing wait");

            user.interact(() -> user.models.opener().open(List.of(Path.of("make-room"))));
            user.awaitRest().clickOn("#exercise-solution");
            user.awaitRest().clickOn("#exercise-check");
            assertThat(user.text("#exercise-verdict")).startsWith("Passed");
            assertThat(user.lookup(".operations").tryQuery()).isPresent();
            user.checkLegibility("a pool's solution");
            user.clickOn("#exercise-close");
            assertThat(user.awaitRest().lookup("#exercise").tryQuery()).isEmpty();
        }
    }

    @Test
    void aKernelsFailureOpensItsWorkGroupAndSettingsHaveAForm() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.resize(1366, 700);
            user.interact(() -> user.models.opener().open(List.of(Path.of("guard"))));
            user.awaitRest().clickOn("#exercise-check");
            assertThat(user.text("#exercise .reason")).startsWith("Seen: work-item 13 goes out of bounds of points");
            assertThat(user.models
                            .playback()
                            .run()
                            .flatMap(Run::launch)
                            .orElseThrow()
                            .group()
                            .index())
                    .isEqualTo(1);
            user.checkLegibility("a kernel that fails");
            user.interact(() -> user.models
                    .kernel()
                    .text()
                    .set(Exercises.bundled("guard").solution().text()));
            user.type(KeyCode.F7);
            assertThat(user.text("#exercise-verdict")).startsWith("Passed");

            user.interact(() -> user.models.opener().open(List.of(Path.of("shortest-schedule"))));
            user.awaitRest().clickOn("#answer-scheduler-policy").clickOn("critical-path");
            user.awaitRest().doubleClickOn("#answer-scheduler-streams").write("1");
            user.clickOn("#exercise-check");
            assertThat(user.text("#exercise .reason")).isEqualTo("Seen: 3. Wanted: at most 2.");
            user.checkLegibility("settings that fail");
            user.doubleClickOn("#answer-scheduler-workers").write("1").type(KeyCode.F7);
            assertThat(user.text("#exercise-verdict")).startsWith("Passed");

            // The size is refused at first, as no multiple of the old min-block.
            user.interact(() -> user.models.opener().open(List.of(Path.of("size-a-pool"))));
            user.awaitRest().doubleClickOn("#answer-pool-size").write("436K");
            user.doubleClickOn("#answer-pool-min-block").write("4K").clickOn("#exercise-check");
            assertThat(user.text("#exercise-verdict")).startsWith("Passed");
        }
    }
}
