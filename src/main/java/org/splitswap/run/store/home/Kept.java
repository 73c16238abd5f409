package org.splitswap.run.store.home;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A value that is kept in a file, if there is a folder for that. */
public final class Kept<T> {
    private final Optional<HomeFile<T>> file;

    /** The changes that the file does not have yet. */
    private final List<UnaryOperator<T>> unwritten = new ArrayList<>();

    private T value;

    public Kept(Optional<HomeFile<T>> file, T otherwise) {
        this.file = file;
        value = file.flatMap(HomeFile::read).orElse(otherwise);
    }

    public T get() {
        return value;
    }

    /**
     * Changes the value. What another window has written meanwhile is read first, so that it is not lost, and a file
     * that cannot be read just now is not written.
     */
    public T update(UnaryOperator<T> change) {
        Optional<T> onDisk = file.flatMap(HomeFile::read);
        file.ifPresent(own -> unwritten.add(change));
        if (onDisk.isEmpty()) {
            value = change.apply(value);
            return value;
        }
        value = onDisk.get();
        unwritten.forEach(each -> value = each.apply(value));
        if (value.equals(onDisk.get()) || file.orElseThrow().write(value)) {
            unwritten.clear();
        }
        return value;
    }
}
