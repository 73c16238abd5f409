package org.splitswap.base;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** Java's temporary folder, where fonts and native libraries are unpacked before they can be loaded. */
public final class TempFolder {
    /** More than any one of them takes. */
    private static final int ROOM_BYTES = 1 << 20;

    /** The temporary folder cannot be used. The message says why, and what to do. */
    public static final class UnusableException extends RuntimeException {
        private UnusableException(String message) {
            super(message);
        }
    }

    private TempFolder() {}

    public static Path path() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** For work that draws text, which would otherwise fail with a word about fonts. */
    public static void require() {
        fault().ifPresent(clause -> {
            throw new UnusableException("SplitSwap cannot unpack its font, because " + clause + ".");
        });
    }

    /** Why the folder cannot be used and what to do, as a clause with no full stop. */
    public static Optional<String> fault() {
        return fault(path());
    }

    static Optional<String> fault(Path folder) {
        return whatIsWrong(folder)
                .map(wrong -> "the temporary folder %s %s; name another with -Djava.io.tmpdir=FOLDER"
                        .formatted(folder, wrong));
    }

    private static Optional<String> whatIsWrong(Path folder) {
        if (!Files.isDirectory(folder)) {
            return Optional.of(Files.exists(folder) ? "is a file" : "does not exist");
        }
        try (OutputStream trial = Files.newOutputStream(
                folder.resolve("splitswap-" + ProcessHandle.current().pid() + "-" + System.nanoTime()),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            trial.write(new byte[ROOM_BYTES]);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("cannot be written (" + FileFaults.reason(e) + ")");
        }
    }
}
