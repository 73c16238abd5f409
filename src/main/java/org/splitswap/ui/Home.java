package org.splitswap.ui;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.splitswap.course.StudentProgress;
import org.splitswap.course.exercise.ExerciseProgress;
import org.splitswap.run.store.home.HomeFile;
import org.splitswap.run.store.home.Kept;

/** Where settings, progress and typed programs are kept between starts. */
public final class Home {

    private final Kept<Settings> settings;
    private final Kept<StudentProgress> studentProgress;
    private final Kept<LastOpened> lastOpened;
    private final Function<ProgramKind, Optional<HomeFile<ProgramDrafts>>> draftsFile;
    private final Optional<HomeFile<ExerciseProgress>> exercisesFile;
    private final Map<ProgramKind, Kept<ProgramDrafts>> drafts = new EnumMap<>(ProgramKind.class);
    private @Nullable Kept<ExerciseProgress> exerciseProgress;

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
        lastOpened = new Kept<>(
                folder.map(at -> new HomeFile<>(
                        at.resolve("last.json"), LastOpened.NOTHING, LastOpened::read, LastOpened::toJson, warnings)),
                LastOpened.NOTHING);
        exercisesFile = folder.map(at -> ExerciseProgress.fileIn(at, warnings));
        draftsFile = kind -> folder.map(at -> new HomeFile<>(
                at.resolve(kind.draftsFile),
                ProgramDrafts.NONE,
                in -> ProgramDrafts.read(kind, in),
                kept -> kept.toJson(kind),
                warnings));
    }

    public static Path usualFolder() {
        return Optional.ofNullable(System.getenv("SPLITSWAP_HOME"))
                .map(Path::of)
                .orElse(Path.of(System.getProperty("user.home"), ".splitswap"));
    }

    public Kept<Settings> settings() {
        return settings;
    }

    public Kept<LastOpened> lastOpened() {
        return lastOpened;
    }

    public Kept<StudentProgress> studentProgress() {
        return studentProgress;
    }

    /** They are read when they are first needed, which keeps the start quick. */
    public Kept<ProgramDrafts> drafts(ProgramKind kind) {
        return drafts.computeIfAbsent(kind, any -> new Kept<>(draftsFile.apply(kind), ProgramDrafts.NONE));
    }

    /** Like the drafts, it is read when it is first needed. */
    public Kept<ExerciseProgress> exerciseProgress() {
        if (exerciseProgress == null) {
            exerciseProgress = new Kept<>(exercisesFile, ExerciseProgress.EMPTY);
        }
        return exerciseProgress;
    }
}
