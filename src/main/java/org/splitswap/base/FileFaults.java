package org.splitswap.base;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The file system's complaints, in a user's terms. */
final class FileFaults {
    private FileFaults() {}

    static String reason(Path file, IOException cause) {
        return Files.isDirectory(file)
                ? "this is a folder, not a file"
                : reason(cause, System.getProperty("os.name"), Files.isReadable(file) && Files.isWritable(file));
    }

    /**
     * Windows refuses to replace a file that a program has open, and calls that a denial of access.
     *
     * @param permitted whether the file exists, and its permissions let this user read and write it
     */
    static String reason(IOException cause, String system, boolean permitted) {
        return cause instanceof AccessDeniedException && system.startsWith("Windows") && permitted
                ? "it seems to be open in another program; close it there, or choose another name"
                : reason(cause);
    }

    static String reason(IOException cause) {
        if (cause.getCause() instanceof IOException deeper) {
            return reason(deeper); // a library's own wrapping says less
        }
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof EOFException) {
            return "it is cut short (truncated)";
        }
        // The whole message would name the file again, or its draft.
        return cause instanceof FileSystemException fault && fault.getReason() != null
                ? fault.getReason().strip()
                : String.valueOf(cause.getMessage());
    }
}
