package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.AccessibleAttribute;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.splitswap.course.lesson.Lessons;
import org.splitswap.course.question.Question;
import org.splitswap.show.figure.paper.Legibility;
import org.splitswap.ui.model.ShownCard;
import org.testfx.util.WaitForAsyncUtils;

@Tag("slow")
class ClassroomTest {
    @TempDir
    Path folder;

    /** Every lesson on a small laptop, less a title bar, and one of each track on an old projector. */
    static Stream<Arguments> screens() {
        return Stream.of(
                Arguments.of(
                        1366,
                        700,
                        Lessons.course().stream().map(Lessons.Listed::name).toList()),
                Arguments.of(
                        1024,
                        744,
                        Lessons.trackNames().stream().map(track -> track.get(1)).toList()));
    }

    /** One window for each screen, because styling a new one takes longer than a lesson. */
    @ParameterizedTest
    @MethodSource("screens")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void eachLessonCanBeFinishedWithEveryPredictionRight(int width, int height, List<Path> lessons) throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.resize(width, height);
            for (Path lesson : lessons) {
                takeLesson(user, lesson);
            }
        }
    }

    private static void takeLesson(WindowRobot user, Path lesson) throws TimeoutException {
        user.interact(() -> user.models.opener().open(List.of(lesson)));
        int asked = 0;
        for (ShownCard now = shownCard(user); !now.finished(); now = shownCard(user)) {
            user.checkLegibility(now.heading());
            if (now.openQuestion().isPresent()) {
                answerRightly(user, now.openQuestion().get());
                assertThat(user.text("#verdict-of-answer .lead"))
                        .as(now.heading())
                        .contains("Right");
                user.checkLegibility(now.heading() + ", answered");
                asked++;
            }
            user.clickOn("#lesson-next");
        }
        assertThat(user.text("#score")).as(lesson.toString()).isEqualTo(asked + " of " + asked + " right");
    }

    @Test
    void oneKeyHidesTheFutureEverywhere() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.type(KeyCode.W).type(KeyCode.H);
            assertThat(user.text("#timeline .status")).isEqualTo("the future is hidden");
            assertThat(user.text("#place")).doesNotContain(" of ");
            assertThat(user.lookup(".events").queryTableView().getItems())
                    .hasSize(user.workbench.playback().cursor().get() + 1);
            assertThat(user.canvas("#timeline").queryAccessibleAttribute(AccessibleAttribute.TEXT))
                    .asInstanceOf(STRING)
                    .contains("Frame 1's upload")
                    .doesNotContain("Frame 2");
            user.clickOn("#future");
            assertThat(user.text("#timeline .status")).contains("one every 7 ms");
        }
    }

    @Test
    void presentingShowsOneViewAndAClickerWorksInsideAField() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.clickOn("#request").type(KeyCode.PAGE_DOWN);
            assertThat(user.text("#place")).startsWith("Step 2 of");
            user.type(KeyCode.F11);
            assertThat(user.awaitRest().lookup(".sidebar").tryQuery()).isEmpty();
            assertThat(user.lookup("#chart").tryQuery()).isEmpty();
            assertThat(user.lookup("#badge").query().isVisible()).isFalse();
            user.type(KeyCode.E);
            assertThat(user.awaitRest().lookup("#chart").tryQuery()).isPresent();
            user.type(KeyCode.F11);
            assertThat(user.awaitRest().lookup(".sidebar").tryQuery()).isPresent();
        }
    }

    @Test
    void aNoteAndAMeasurementReachTheExportDialog() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.type(KeyCode.W).type(KeyCode.R).type(KeyCode.W).type(KeyCode.R).type(KeyCode.A);
            user.awaitRest().clickOn("#answer").write("Why here?").clickOn("OK");
            assertThat(user.text("#notes")).isEqualTo("1: Why here?");
            assertThat(Legibility.texts(user.canvas("#timeline").figure())).contains("5 ms");

            user.clickOn("#export");
            user.awaitText("#export-remark", "1920 ×");
            user.clickOn("#export-preset").clickOn("slide, 16:9");
            user.awaitText("#export-remark", "1920 × 1080");
            user.clickOn("Copy");
            user.awaitText("#export-remark", "clipboard");
            assertThat(WaitForAsyncUtils.asyncFx(() ->
                                    Clipboard.getSystemClipboard().getImage().getHeight())
                            .get())
                    .isEqualTo(1080);
            user.clickOn("#export-from").write("soon");
            user.awaitText("#export-remark", "is not a time");
        }
    }

    @Test
    void closingOverUnsavedNotesAsksFirst() throws Exception {
        try (WindowRobot user = new WindowRobot("two-sets")) {
            user.type(KeyCode.W).type(KeyCode.A);
            user.awaitRest().clickOn("#answer").write("Keep me").clickOn("OK");

            for (String answer : List.of("Cancel", "Discard")) {
                assertThat(user.awaitRest().stage.isShowing()).isTrue();
                Platform.runLater(
                        () -> user.stage.fireEvent(new WindowEvent(user.stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
                user.awaitRest().clickOn(answer);
            }
            assertThat(user.awaitRest().stage.isShowing()).isFalse();
        }
    }

    @Test
    void anUnclearTableIsAskedAbout() throws Exception {
        Path table = Files.writeString(folder.resolve("towns.csv"), "east,north\n10.75,59.9\n");
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.interact(() -> user.models.opener().open(List.of(table)));
            user.awaitRest().clickOn("OK");
            user.awaitRest().type(KeyCode.END);
            assertThat(Legibility.texts(user.awaitRest().canvas("#map").figure()))
                    .contains("Norway 1");
        }
    }

    private static ShownCard shownCard(WindowRobot user) throws TimeoutException {
        return user.awaitRest().models.tutor().shownCard().get().orElseThrow();
    }

    private static void answerRightly(WindowRobot user, Question question) throws TimeoutException {
        if (question.choices().isEmpty()) {
            user.interact(user.lookup("#lesson .text-field").query()::requestFocus)
                    .write(question.rightAnswer())
                    .type(KeyCode.ENTER);
        } else {
            user.write(Integer.toString(question.choices().indexOf(question.rightAnswer()) + 1));
        }
    }
}
