package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.splitswap.course.exercise.Exercises;
import org.splitswap.runtime.memory.AllocatorKind;
import org.splitswap.show.figure.Viewpoint;
import org.splitswap.show.figure.draw.Palette;
import org.splitswap.show.figure.paper.Legibility;
import org.splitswap.ui.Home;
import org.splitswap.ui.control.FigureCanvas;
import org.splitswap.ui.model.Playback;

@Tag("slow")
class FirstLaunchTest {
    private static final String LESSON = """
        # Mine
        ## Look
        ```page
        scenario: two-sets
        at: first swap
        hide: [host, gaps, figures]
        ```
        ## Do
        ```page
        exercise: overlap
        ```
        ## Recap
        ```page
        scenario: five-holes
        allocators: [first-fit, best-fit]
        ```
        """;

    @TempDir
    Path folder;

    @Test
    void aTourShowsOnlyWhatItNeedsAndMovesWithinASecondOfPlay() throws Exception {
        for (String tour : List.of("#watch-buddy", "#watch-swap")) {
            try (WindowRobot user = new WindowRobot(home())) {
                user.checkLegibility("the first launch");
                user.clickOn(tour);
                assertThat(user.awaitRest().lookup(".top-bar").queryParent().getChildrenUnmodifiable())
                        .filteredOn(part -> part.isVisible() && part instanceof Control)
                        .extracting(Node::getId)
                        .containsExactly("workbench");
                assertThat(user.lookup(".sidebar").tryQuery()).isEmpty();

                Playback playback = user.workbench.playback();
                user.interact(() -> {
                    Viewpoint before = playback.viewpoint().get().orElseThrow();
                    playback.togglePlay();
                    IntStream.range(0, 10).forEach(frame -> playback.tick(0.1));
                    Viewpoint after = playback.viewpoint().get().orElseThrow();
                    playback.pause();
                    assertThat(List.of(after.timeNanos(), after.after().pool().largestFree()))
                            .isNotEqualTo(List.of(
                                    before.timeNanos(), before.after().pool().largestFree()));
                });
            }
        }
    }

    @Test
    void theFullWorkbenchIsOneClickAwayAndTheNextLaunchTakesUpWhatWasOpen() throws Exception {
        try (WindowRobot user = new WindowRobot(home())) {
            user.clickOn("#start-workbench");
            assertThat(user.awaitRest().lookup(".sidebar").tryQuery()).isPresent();
            user.interact(() -> user.models.opener().open(List.of(Path.of("five-holes"))));
            user.awaitRest();
        }
        try (WindowRobot user = new WindowRobot(home())) {
            assertThat(user.workbench.scenario().source()).isEqualTo("five-holes");
        }
    }

    @Test
    void theCourseResumesAtItsPageAndLearnShowsTheProgress() throws Exception {
        try (WindowRobot user = new WindowRobot(home())) {
            user.clickOn("#start-course");
            user.awaitRest().checkLegibility("Learn");
            user.clickOn("#continue-memory");
            user.awaitRest().clickOn("#lesson-next");
            user.awaitRest().type(KeyCode.D);
        }
        try (WindowRobot user = new WindowRobot(home())) {
            assertThat(user.workbench.playback().palette()).isEqualTo(Palette.DARK);
            assertThat(user.text("#lesson-place")).contains("1. Why a pool", "page 2 of");
            int cursor = user.workbench.playback().cursor().get();

            user.clickOn("#learn").type(KeyCode.END);
            assertThat(user.text("#continue-memory")).isEqualTo("Continue");
            assertThat(user.text("#continue-kernels")).isEqualTo("Start");
            user.clickOn("#learn-back");
            assertThat(user.awaitRest().workbench.playback().cursor().get()).isEqualTo(cursor);
        }
    }

    @Test
    void theFirstVersionOfWhatWasOpenIsTakenUp() throws Exception {
        Files.copy(Path.of("src/test/resources/version-1/settings.json"), folder.resolve("settings.json"));
        Files.copy(Path.of("src/test/resources/last-opened-1/last.json"), folder.resolve("last.json"));
        try (WindowRobot user = new WindowRobot(home())) {
            assertThat(user.text("#lesson-place")).startsWith("3. ");
        }
    }

    @Test
    void aPageHidesRowsSetsAnExerciseAndComparesAllocators() throws Exception {
        Path lesson = Files.writeString(folder.resolve("mine.md"), LESSON);
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.interact(() -> user.models.opener().open(List.of(lesson)));
            assertThat(Legibility.texts(user.awaitRest().canvas("#timeline").figure()))
                    .contains("Upload", "Set A")
                    .doesNotContain("Host loop", "Frame gap");
            assertThat(user.lookup("#timeline .header > .status").query().isVisible())
                    .isFalse();

            user.interact(user.canvas("#timeline")::requestFocus).type(KeyCode.DOWN);
            assertThat(user.text("#timeline .tip")).startsWith("Upload: a frame's points are copied");

            user.clickOn("#lesson-next");
            assertThat(user.text("#lesson-next")).isEqualTo("Skip");
            user.clickOn("#lesson-exercise");
            user.awaitRest()
                    .interact(() -> user.models
                            .loop()
                            .replaceText(Exercises.bundled("overlap").solution().text()));
            assertThat(Legibility.texts(user.awaitRest().canvas("#timeline").figure()))
                    .contains("Host loop");
            user.clickOn("#exercise-check");
            user.awaitRest().clickOn("#exercise-next");

            assertThat(user.text("#lesson-place")).contains("page 3 of 3");
            assertThat(user.models.lab().pools().allocators())
                    .containsExactly(AllocatorKind.FIRST_FIT, AllocatorKind.BEST_FIT);
            user.clickOn("#lesson-back");
            assertThat(user.text("#lesson-exercise")).startsWith("✓ Passed");
            assertThat(user.models.lab().pools().compared().get()).isEmpty();
        }
    }

    @Test
    void aPageShowsItsOwnLoopAndNoViewThatItHasNotAskedFor() throws Exception {
        Path lesson = Files.writeString(folder.resolve("mine.md"), """
            # Mine
            ## The map alone
            ```page
            scenario: two-sets
            show: map
            hide: [sets]
            ```
            ## Another loop
            ```page
            scenario: missing-wait
            show: [code, timeline]
            predict: trouble
            ```
            ## Two runs
            ```page
            compare: [one-set, two-sets]
            ```
            ## Settings
            ```page
            exercise: kernel-time
            ```
            """);
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.interact(() -> user.models.opener().open(List.of(lesson)));
            assertThat(user.awaitRest().lookup("#map").queryParent().getChildrenUnmodifiable())
                    .filteredOn(part -> part instanceof FigureCanvas && part.isVisible())
                    .hasSize(1);

            user.clickOn("#lesson-next");
            assertThat(user.awaitRest().code("#code-text").getText()).contains("wait(render(f, staging, back));");
            assertThat(user.text("#code-remark")).isEmpty();

            user.clickOn("#lesson-next");
            user.awaitRest().clickOn("#lesson-next");
            assertThat(user.awaitRest().lookup("#compare").tryQuery()).isPresent();
            assertThat(user.lookup("#timeline").tryQuery()).isEmpty();

            user.clickOn("#lesson-next");
            user.awaitRest().clickOn("#lesson-exercise");
            assertThat(user.awaitRest().lookup("#timeline").tryQuery()).isPresent();
            assertThat(user.lookup("#pool").tryQuery()).isEmpty();
            assertThat(user.lookup(".sidebar").tryQuery()).isEmpty();
        }
    }

    @Test
    void anExerciseOnStepsKeepsTheOrdersHiddenButSaysWhyAStepFails() throws Exception {
        Path lesson = Files.writeString(folder.resolve("mine.md"), """
            # Mine
            ## Your turn
            ```page
            scenario: stallings
            hide: [orders, sentence]
            exercise: give-it-back
            ```
            """);
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.interact(() -> user.models.opener().open(List.of(lesson)));
            user.awaitRest().clickOn("#lesson-exercise");

            assertThat(Legibility.texts(user.awaitRest().canvas("#pool").figure()))
                    .contains("Memory")
                    .doesNotContain("Order");
            assertThat(user.text("#sentence")).startsWith("Out of memory");
        }
    }

    @Test
    void anExerciseOnSettingsShowsNoRowThatItsLessonHasYetToExplain() throws Exception {
        Path lesson =
                Files.writeString(folder.resolve("mine.md"), LESSON.replace("at: first swap", "exercise: kernel-time"));
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.interact(() -> user.models.opener().open(List.of(lesson)));
            user.awaitRest().clickOn("#lesson-exercise");

            assertThat(Legibility.texts(user.awaitRest().canvas("#timeline").figure()))
                    .contains("Upload")
                    .doesNotContain("Host loop");
            assertThat(user.lookup("#timeline .header > .status").query().isVisible())
                    .isTrue();
        }
    }

    @Test
    void theMenusHaveOnlyWhatSuitsTheRun() throws Exception {
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.clickOn("#until");
            assertThat(user.awaitRest()
                            .lookup("#until")
                            .queryAs(MenuButton.class)
                            .getItems())
                    .extracting(item -> item.getText().replaceFirst("  .*", ""))
                    .containsExactly("Next split", "Next merge", "Next out-of-memory", "Next move");
        }
    }

    private Home home() {
        return new Home(Optional.of(folder), warning -> {});
    }
}
