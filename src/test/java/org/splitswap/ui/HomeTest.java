package org.splitswap.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.splitswap.course.StudentProgress;
import org.splitswap.show.figure.draw.Palette;

class HomeTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void filesOfVersionOneOpenWhole() throws IOException {
        for (String name : List.of("settings.json", "progress.json")) {
            Files.copy(Path.of("src/test/resources/version-1", name), folder.resolve(name));
        }
        Home home = home();
        assertThat(home.settings().get())
                .isEqualTo(new Settings(
                        Palette.CONTRAST,
                        1.2,
                        true,
                        new TreeMap<>(Map.of("width", 1200.0)),
                        List.of("lecture.yaml"),
                        true));
        assertThat(home.studentProgress().get())
                .isEqualTo(StudentProgress.EMPTY
                        .at("Merging", "B is freed", true)
                        .with(new StudentProgress.Answer(
                                "2026-12-25T12:00:00Z",
                                "Merging",
                                "B is freed",
                                "Does it merge?",
                                "No",
                                "No",
                                StudentProgress.Result.RIGHT)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{\"version\": 1, \"lessons\": [",
                "[]",
                "\0\0\0",
                "{\"version\": 1, \"lessons\": 3}",
                "{\"version\": 2}"
            })
    void aProgressFileThatCannotBeReadIsSetAside(String content) throws IOException {
        Files.writeString(folder.resolve("progress.json"), content);
        home().studentProgress().update(book -> book.at("Merging", "first", false));
        assertThat(home().studentProgress().get().places()).containsOnlyKeys("Merging");
        assertThat(folder.resolve("progress.json.unread-1")).hasContent(content);
        assertThat(warnings).singleElement().asString().contains("progress.json.unread-1");
    }

    @Test
    void twoWindowsKeepEachOthersProgress() {
        Home one = home();
        Home other = home();
        one.studentProgress().update(book -> book.at("One", "", true));
        other.studentProgress().update(book -> book.at("Other", "", true));
        assertThat(home().studentProgress().get().places()).containsOnlyKeys("One", "Other");
    }

    @Test
    void withAFolderThatCannotBeWrittenProgressLastsAsLongAsTheWindow() throws IOException {
        Home home =
                new Home(Optional.of(Files.createFile(folder.resolve("file")).resolve("home")), warnings::add);
        home.studentProgress().update(book -> book.at("One", "", true));
        assertThat(home.studentProgress()
                        .update(book -> book.at("Other", "", true))
                        .places())
                .containsOnlyKeys("One", "Other");
        assertThat(warnings).first().asString().contains("cannot be written");
    }

    @Test
    void aFileThatCannotBeReadForAWhileLosesNothing() throws IOException {
        Home home = home();
        home.studentProgress().update(book -> book.at("Before", "", true));
        Path file = folder.resolve("progress.json");
        Path away = Files.move(file, folder.resolve("away"));
        Files.createDirectory(file); // as unreadable as a file that another program has locked
        home.studentProgress().update(book -> book.at("Meanwhile", "", true));
        Files.move(away, file, StandardCopyOption.REPLACE_EXISTING);
        home.studentProgress().update(book -> book.at("After", "", true));

        assertThat(home().studentProgress().get().places()).containsOnlyKeys("Before", "Meanwhile", "After");
        assertThat(warnings).singleElement().asString().contains("cannot be read");
    }

    private Home home() {
        return new Home(Optional.of(folder), warnings::add);
    }
}
