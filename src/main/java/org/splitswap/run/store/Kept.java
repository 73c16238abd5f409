package org.splitswap.run.store;

import java.util.Optional;
import java.util.function.UnaryOperator;

/** A value that is kept in a file, if there is a folder for that. */
public final class Kept<T> {
    private final Optional<HomeFile<T>> file;
    private T value;
    private T onDisk;

    public Kept(Optional<HomeFile<T>> file, T otherwise) {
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
        if (!value.equals(latest)) {
            file.ifPresent(own -> own.write(value));
        }
        onDisk = file.map(HomeFile::read).orElse(onDisk);
        return value;
    }
}
