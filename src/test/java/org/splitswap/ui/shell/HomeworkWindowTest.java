package org.splitswap.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

@Tag("slow")
class HomeworkWindowTest {
    @TempDir
    Path folder;

    @Test
    void aLecturerSetsMarksAndMakesABankWithNoCommandLine() throws Exception {
        Path roster =
                Files.writeString(folder.resolve("roster.csv"), "ID,Student ID,Name\n1,s1,Student 1\n2,s2,Student 2\n");
        try (WindowRobot user = new WindowRobot("stallings")) {
            user.resize(1366, 700);
            open(user, "Set homework for a class…");
            await(user, "a sample sheet");
            user.clickOn("#homework-write");
            await(user, "Choose the roster.");
            type(user, "#homework-roster", roster);
            type(user, "#homework-secret", "word");
            await(user, "the id is ambiguous");
            ChoiceBox<?> column = user.lookup("#homework-id").queryAs(ChoiceBox.class);
            WaitForAsyncUtils.waitFor(
                    60, TimeUnit.SECONDS, () -> column.getItems().size() == 4);
            user.interact(() -> column.getSelectionModel().select(2));
            await(user, "2 students, with ids from the column 'Student ID'");
            user.clickOn("#homework-write");
            await(user, "Wrote 2 sheets");
            user.clickOn("Close");

            Path key = folder.resolve("homework/key.csv");
            Files.write(
                    key.resolveSibling("answers.csv"), Files.readAllLines(key).subList(0, 2));
            open(user, "Mark homework…");
            type(user, "#homework-key", key);
            await(user, "missing for 1 student, who gets 0: s2");
            TableView<?> table = user.lookup("#homework-table").queryTableView();
            assertThat(table.getItems())
                    .isEqualTo(List.of(List.of("s1", "11 of 11", ""), List.of("s2", "0 of 11", "no answers")));
            user.clickOn("#homework-write");
            await(user, "Wrote the marks");
            assertThat(key.resolveSibling("marks.csv")).hasContent("id,score,outOf\ns1,11,11\ns2,0,11");
            assertThat(key.resolveSibling("feedback/s1-feedback.pdf")).isNotEmptyFile();
            user.clickOn("Close");

            open(user, "Make a question bank…");
            type(user, "#homework-output", folder.resolve("quiz"));
            type(user, "#homework-seeds", "1-500");
            user.interact(() -> {
                user.lookup("#homework-write").queryButton().fire();
                user.lookup("#homework-stop").queryButton().fire();
            });
            await(user, "Stopped. Nothing was written.");
            assertThat(folder.resolve("quiz.xml")).doesNotExist();
            type(user, "#homework-seeds", "1-2");
            user.clickOn("#homework-write");
            await(user, "Wrote 2 problems");
            assertThat(folder.resolve("quiz.xml")).content().contains("type=\"cloze\"");
            user.clickOn("Close");

            user.resize(900, 700);
            assertThat(user.lookup("#teach").query().isVisible()).isFalse();
            MenuButton scenarios = user.lookup("#scenarios").queryAs(MenuButton.class);
            user.interact(() -> {
                scenarios.show();
                scenarios.hide();
            });
            assertThat(scenarios.getItems()).extracting(MenuItem::getText).contains("Teach");
        }
    }

    private static void open(WindowRobot user, String item) throws TimeoutException {
        user.awaitRest().clickOn("#teach").clickOn(item);
        user.awaitRest();
    }

    private static void type(WindowRobot user, String field, Object text) {
        user.interact(() -> user.lookup(field).queryTextInputControl().setText(text.toString()));
    }

    private static void await(WindowRobot user, String words) throws TimeoutException {
        TextInputControl report = user.lookup("#homework-report").queryTextInputControl();
        WaitForAsyncUtils.waitFor(90, TimeUnit.SECONDS, () -> report.getText().contains(words));
    }
}
