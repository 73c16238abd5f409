package org.splitswap.ui;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.splitswap.run.store.json.Fields;

/**
 * Where a launch with no file takes up.
 *
 * @param name a file, or a bundled name; empty for the usual example
 * @param learning whether the page of tracks was up
 */
public record LastOpened(String name, boolean learning) {
    public static final LastOpened NOTHING = new LastOpened("", false);

    public static LastOpened of(Path name) {
        return new LastOpened((Files.exists(name) ? name.toAbsolutePath().normalize() : name).toString(), false);
    }

    public LastOpened withLearning(boolean now) {
        return new LastOpened(name, now);
    }

    /** Empty for a file that has gone. */
    public Optional<Path> stillThere() {
        File file = new File(name);
        return file.exists() || name.matches("[\\w-]+") ? Optional.of(file.toPath()) : Optional.empty();
    }

    static LastOpened read(Fields in) {
        return new LastOpened(in.text("name"), in.flag("learning"));
    }

    ObjectNode toJson() {
        return Fields.object().put("name", name).put("learning", learning);
    }
}
