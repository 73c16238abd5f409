package org.splitswap.course.exercise.answer;

import java.nio.file.Path;
import java.util.Optional;
import org.splitswap.base.Inputs;

/** What a student hands in: the text of a file, or what they typed in the window. */
public record Submission(Optional<Path> file, String text) {
    public static Submission typed(String text) {
        return new Submission(Optional.empty(), text);
    }

    public static Submission read(Path file) {
        return new Submission(Optional.of(file), Inputs.text(file).replaceAll("\r\n?", "\n"));
    }
}
