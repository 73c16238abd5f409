package org.splitswap.base;

import java.io.IOException;
import java.nio.file.Path;

/** Something the user typed or supplied cannot be used. The message is complete and needs no stack trace. */
public class BadInputException extends RuntimeException {
    private final String reason;
    private final int line;

    public BadInputException(String reason) {
        this(reason, reason, 0);
    }

    protected BadInputException(String message, String reason, int line) {
        super(message);
        this.reason = reason;
        this.line = line;
    }

    /** A fault at a line of a file, counting from 1. Line 0 stands for the file as a whole. */
    public static BadInputException at(String file, int line, String reason) {
        return new BadInputException(reason).placedAt(file, line);
    }

    /** The same fault, at a place that its finder did not know. */
    public BadInputException placedAt(String file, int atLine) {
        return new BadInputException(messageAt(file, atLine), reason, atLine);
    }

    String messageAt(String file, int atLine) {
        return file + (atLine > 0 ? ":" + atLine : "") + ": " + reason;
    }

    /** A file that could not be read or written. */
    public static BadInputException of(Path file, IOException cause) {
        return at(file.toString(), 0, FileFaults.reason(file, cause));
    }

    /** The cause alone, without file and line. */
    public String reason() {
        return reason;
    }

    public int line() {
        return line;
    }
}
