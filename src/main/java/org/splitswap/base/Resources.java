package org.splitswap.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The files that the build puts into the jar. */
public final class Resources {
    private Resources() {}

    public static InputStream open(String path) {
        return requireNonNull(Resources.class.getResourceAsStream(path), () -> "missing from the jar: " + path);
    }

    public static String text(String path) {
        try (InputStream in = open(path)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
