package org.splitswap.ui;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.splitswap.course.StudentProgress;
import org.splitswap.run.store.HomeFile;
import org.splitswap.run.store.Kept;

/** Where settings and progress are kept between starts. */
public final class Home {

    private final Kept<Settings> settings;
    private final Kept<StudentProgress> studentProgress;

    /** With no folder, nothing is read or written, and no welcome is due. */
    public Home(Optional<Path> folder, Consumer<String> warnings) {
        settings = new Kept<>(
                folder.map(at -> new HomeFile<>(
                        at.resolve("settings.json"), Settings.USUAL, Settings::read, Settings::toJson, warnings)),
                Settings.USUAL.afterWelcome());
        studentProgress = new Kept<>(
                folder.map(at -> new HomeFile<>(
                        at.resolve("progress.json"),
                        StudentProgress.EMPTY,
                        StudentProgress::read,
                        StudentProgress::toJson,
                        warnings)),
                StudentProgress.EMPTY);
    }

    public static Path usualFolder() {
        return Optional.ofNullable(System.getenv("SPLITSWAP_HOME"))
                .map(Path::of)
                .orElse(Path.of(System.getProperty("user.home"), ".splitswap"));
    }

    public Kept<Settings> settings() {
        return settings;
    }

    public Kept<StudentProgress> studentProgress() {
        return studentProgress;
    }
}
