package org.splitswap.base;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file whole or not at all: what was there before survives any failure. */
public final class WholeFile {
    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFile() {}

    public static void write(Path file, Content content) {
        if (Files.isDirectory(file)) {
            throw BadInputException.at(file.toString(), 0, "this is a folder, not a file");
        }
        // Beside the file, because only a move within one file system is atomic.
        Path draft = file.resolveSibling(".splitswap-" + UUID.randomUUID() + ".part");
        try {
            try {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                    content.writeTo(out);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw BadInputException.of(file, e);
        }
    }

    /** Refuses an output that is one of the inputs. */
    public static void requireApart(Path output, Path input) {
        try {
            if (Files.exists(output) && Files.exists(input) && Files.isSameFile(output, input)) {
                throw BadInputException.at(
                        output.toString(), 0, "writing this would overwrite an input; choose another name");
            }
        } catch (IOException e) {
            throw BadInputException.of(output, e);
        }
    }
}
