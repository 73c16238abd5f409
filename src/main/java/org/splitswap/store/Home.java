package org.splitswap.store;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Where settings and progress are kept between starts. */
public final class Home {
    /** A value that is kept in a file, if there is a folder for that. */
    public static final class Kept<T> {
        private final Optional<HomeFile<T>> file;
        private T value;
        private T onDisk;

        private Kept(Optional<HomeFile<T>> file, T otherwise) {
            this.file = file;
            value = file.map(HomeFile::read).orElse(otherwise);
            onDisk = value;
        }

        public T get() {
            return value;
        }

        /** Changes the value. What another window has written meanwhile is read first, so that it is not lost. */
        public T update(UnaryOperator<T> change) {
            T latest = file.map(HomeFile::read).orElse(onDisk);
            value = change.apply(latest.equals(onDisk) ? value : latest);
            file.filter(any -> !value.equals(latest)).ifPresent(own -> own.write(value));
            onDisk = file.map(HomeFile::read).orElse(onDisk);
            return value;
        }
    }

    private final Kept<Settings> settings;
    private final Kept<Gradebook> gradebook;

    /** With no folder, nothing is read or written, and no welcome is due. */
    public Home(Optional<Path> folder, Consumer<String> warnings) {
        settings = new Kept<>(
                folder.map(at -> new HomeFile<>(
                        at.resolve("settings.json"), Settings.USUAL, Settings::read, Settings::toJson, warnings)),
                Settings.USUAL.afterWelcome());
        gradebook = new Kept<>(
                folder.map(at -> new HomeFile<>(
                        at.resolve("progress.json"), Gradebook.EMPTY, Gradebook::read, Gradebook::toJson, warnings)),
                Gradebook.EMPTY);
    }

    public static Path usualFolder() {
        return Optional.ofNullable(System.getenv("SPLITSWAP_HOME"))
                .map(Path::of)
                .orElse(Path.of(System.getProperty("user.home"), ".splitswap"));
    }

    public Kept<Settings> settings() {
        return settings;
    }

    public Kept<Gradebook> gradebook() {
        return gradebook;
    }
}
